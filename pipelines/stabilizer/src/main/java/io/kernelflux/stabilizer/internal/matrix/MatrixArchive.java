package io.kernelflux.stabilizer.internal.matrix;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.kernelflux.FileFormatException;
import io.kernelflux.files.internal.NpyHeader;
import io.kernelflux.files.internal.Npz;
import io.kernelflux.files.internal.Place;
import io.kernelflux.files.internal.Source;
import io.kernelflux.files.internal.Words;
import io.kernelflux.internal.host.Heap;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Reads a matrix that {@code scipy.sparse.save_npz} wrote, in any of its formats, or the only array
 * of {@code numpy.savez}.
 */
public final class MatrixArchive {
  private static final List<String> SPARSE_PARTS =
      List.of("format", "shape", "data", "indices", "indptr", "row", "col", "offsets", "_is_array");

  private static final String RULE =
      "An archive holds one matrix, from scipy.sparse.save_npz or numpy.savez. Save a spreadsheet"
          + " as CSV.";

  /** One of the archive's arrays. */
  private record Part(NpyHeader header, ByteBuffer bytes) {
    long length() {
      return bytes.capacity() / header.width();
    }

    double value(long index) {
      bytes.position(Math.toIntExact(index * header.width()));
      return header.next(bytes);
    }

    long integer(long index) {
      return (long) value(index);
    }
  }

  private final Place file;
  private final Map<String, Part> parts = new HashMap<>();
  private long partBytes;
  private @Nullable BitMatrix dense;

  private MatrixArchive(Source source) {

    this.file = source.whole();
  }

  public static BitMatrix read(InputStream in, Source source) throws IOException {
    MatrixArchive reader = new MatrixArchive(source);
    Npz.read(in, source.name(), reader::readArray);
    return reader.dense != null ? reader.dense : reader.assemble();
  }

  /** SciPy writes its data last, so a matrix of that name that comes first is a dense one. */
  private void readArray(String name, InputStream array) throws IOException {
    NpyHeader header =
        NpyHeader.read(array).filter(any -> dense == null).orElseThrow(() -> stray(name));
    if (parts.isEmpty() && (header.shape().size() == 2 || !SPARSE_PARTS.contains(name))) {
      dense = DenseMatrix.read(array, file, header);
    } else if (SPARSE_PARTS.contains(name) && !parts.containsKey(name)) {
      parts.put(name, readPart(array, name, header));
    } else {
      throw stray(name);
    }
  }

  private Part readPart(InputStream in, String name, NpyHeader header) throws IOException {
    if (!name.equals("format") && !header.holdsReals()) {
      throw file.error(
          "a check matrix holds booleans, integers or floats, but the archive's %s has the type %s.",
          name, header.type());
    }
    double bytes = header.dataBytes();
    if (bytes > Heap.MAX_ARRAY_LENGTH) {
      throw file.error("an array of an archive may take 2 GiB, but its " + name + " takes more.");
    }
    partBytes += (long) bytes;
    file.checkLimit("the content", partBytes);
    if (!Heap.hasRoomFor((long) bytes)) {
      throw file.error("the archive's " + name + " takes " + Heap.lackOfRoomFor((long) bytes));
    }
    Part part = new Part(header, header.readData(in, (int) bytes));
    if (in.read() >= 0) {
      throw corrupt();
    }
    return part;
  }

  private BitMatrix assemble() {
    String format = new String(part("format").bytes().array(), ISO_8859_1).replace("\0", "");
    Part shape = part("shape");
    if (shape.length() != 2) {
      throw file.error("a check matrix has two dimensions, but this has " + shape.length() + ".");
    }
    if (shape.integer(0) < 0) {
      throw corrupt();
    }
    BitMatrix matrix = new BitMatrix(shape.integer(0), shape.integer(1), file);
    switch (format) {
      case "csr", "csc", "bsr" -> addCompressed(matrix, format.equals("csc"));
      case "coo" -> addCoordinates(matrix);
      case "dia" -> addDiagonals(matrix);
      default -> throw file.error("the sparse format " + Words.quote(format) + " is unknown.");
    }
    return matrix;
  }

  /** Each entry of the data is a block, which is a single element except in BSR. */
  private void addCompressed(BitMatrix matrix, boolean byColumns) {
    Part data = part("data");
    Part starts = part("indptr");
    Part indices = part("indices");
    List<Long> extents = data.header().shape();
    long height = extents.size() == 3 ? extents.get(1) : 1;
    long width = extents.size() == 3 ? extents.get(2) : 1;
    long lines = byColumns ? matrix.columns() : matrix.rows();
    if ((starts.length() - 1) * height != lines
        || data.length() != indices.length() * height * width
        || starts.integer(0) != 0) {
      throw corrupt();
    }
    for (long line = 0; line + 1 < starts.length(); line++) {
      long end = starts.integer(line + 1);
      if (end < starts.integer(line) || end > indices.length()) {
        throw corrupt();
      }
      for (long block = starts.integer(line); block < end; block++) {
        for (long inner = 0; inner < height * width; inner++) {
          long along = line * height + inner / width;
          long across = indices.integer(block) * width + inner % width;
          long at =
              data.header().byColumns()
                  ? block + indices.length() * (inner / width + height * (inner % width))
                  : block * height * width + inner;
          add(matrix, byColumns ? across : along, byColumns ? along : across, data.value(at));
        }
      }
    }
  }

  private void addCoordinates(BitMatrix matrix) {
    Part data = part("data");
    Part rows = part("row");
    Part columns = part("col");
    if (rows.length() != data.length() || columns.length() != data.length()) {
      throw corrupt();
    }
    for (long at = 0; at < data.length(); at++) {
      add(matrix, rows.integer(at), columns.integer(at), data.value(at));
    }
  }

  /** The data has a line for each diagonal, by column. What falls outside the matrix is padding. */
  private void addDiagonals(BitMatrix matrix) {
    Part data = part("data");
    Part offsets = part("offsets");
    List<Long> extents = data.header().shape();
    if (extents.size() != 2 || extents.get(0) != offsets.length()) {
      throw corrupt();
    }
    for (long at = 0; at < data.length(); at++) {
      boolean byColumns = data.header().byColumns();
      long diagonal = byColumns ? at % extents.get(0) : at / extents.get(1);
      long column = byColumns ? at / extents.get(0) : at % extents.get(1);
      long row = column - offsets.integer(diagonal);
      if (row >= 0 && row < matrix.rows() && column < matrix.columns()) {
        add(matrix, row, column, data.value(at));
      }
    }
  }

  /** SciPy adds up the values of a position that is given twice. */
  private void add(BitMatrix matrix, long row, long column, double value) {
    if (row < 0 || row >= matrix.rows() || column < 0 || column >= matrix.columns()) {
      throw corrupt();
    }
    if (value != 0 && (value != 1 || !matrix.setOnce((int) row, (int) column))) {
      throw file.error(DenseMatrix.notABit(row, column));
    }
  }

  private Part part(String name) {
    Part part = parts.get(name);
    if (part == null) {
      throw file.error("the archive is cut short, or lacks the array " + name + ". " + RULE);
    }
    return part;
  }

  private FileFormatException stray(String name) {
    return file.error("this archive holds " + Words.quote(name) + ". " + RULE);
  }

  private FileFormatException corrupt() {
    return Npz.corrupt(file.source().name());
  }
}
