package io.kernelflux.stabilizer.internal.matrix;

import io.kernelflux.files.internal.NpyHeader;
import io.kernelflux.files.internal.Place;
import io.kernelflux.files.internal.Source;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.List;

/** Reads a matrix that {@code numpy.save} wrote. */
public final class DenseMatrix {
  private static final int ELEMENTS_PER_READ = 1 << 13;
  private static final String RULE =
      "a NumPy check matrix has two dimensions of booleans, integers or floats, but this ";

  private DenseMatrix() {}

  public static BitMatrix read(InputStream in, Source source) throws IOException {
    try {
      NpyHeader header =
          NpyHeader.read(in)
              .orElseThrow(() -> source.whole().error(RULE + "holds records, or is corrupt."));
      return read(in, source.whole(), header);
    } catch (EOFException e) {
      throw source.whole().error("the NumPy file is cut short. Copy or save it again.");
    }
  }

  /** Reads what follows a header. */
  static BitMatrix read(InputStream in, Place file, NpyHeader header) throws IOException {
    List<Long> shape = header.shape();
    if (shape.size() != 2 || !header.holdsReals()) {
      throw file.error(RULE + "has the type %s and the shape %s.".formatted(header.type(), shape));
    }
    BitMatrix matrix = new BitMatrix(shape.get(0), shape.get(1), file);
    readElements(in, header, matrix);
    if (in.read() >= 0) {
      throw file.error("more follows the NumPy array. Save one array to a file.");
    }
    return matrix;
  }

  private static void readElements(InputStream in, NpyHeader header, BitMatrix matrix)
      throws IOException {
    int bytes = header.width();
    boolean byColumns = header.byColumns();
    long count = (long) matrix.rows() * matrix.columns();
    for (long first = 0; first < count; first += ELEMENTS_PER_READ) {
      ByteBuffer data =
          header.readData(in, bytes * (int) Math.min(ELEMENTS_PER_READ, count - first));
      for (long i = first; data.hasRemaining(); i++) {
        double value = header.next(data);
        if (value != 0) {
          int row = (int) (byColumns ? i % matrix.rows() : i / matrix.columns());
          int column = (int) (byColumns ? i / matrix.rows() : i % matrix.columns());
          if (value != 1) {
            throw matrix.origin().error(notABit(row, column));
          }
          matrix.set(row, column);
        }
      }
    }
  }

  static String notABit(long row, long column) {
    return BitMatrix.format("entry [%d, %d] is neither 0 nor 1. Reduce it modulo 2.", row, column);
  }
}
