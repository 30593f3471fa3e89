package io.kernelflux.stabilizer.internal.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.kernelflux.ByteProgress;
import io.kernelflux.FileFormatException;
import io.kernelflux.files.internal.Place;
import io.kernelflux.files.internal.Source;
import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.text.Output;
import io.kernelflux.stabilizer.internal.text.SizeLimits;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Locale;
import java.util.zip.CRC32;

/**
 * The binary tableau file. Numbers take four bytes, the lowest first.
 *
 * <pre>
 * file   = header { row } CRC-32 of the rows
 * header = signature version rows qubits CRC-32 of these four
 * row    = phase byte, x bytes, z bytes; qubit q is bit q % 8 of byte q / 8
 * </pre>
 *
 * <p>Every version keeps the header's length and checksum, so a newer file is not taken for a
 * corrupt one, and no size is believed before it is checked.
 */
public final class BinaryFile {
  /** Like PNG's, it is not text, and does not survive a change of line endings. */
  static final String SIGNATURE = "\u0089KFT\r\n\u001A\n";

  private static final int VERSION = 1;
  private static final int HEADER_BYTES = 24;
  private static final int BUFFER_BYTES = 1 << 16;

  private final InputStream in;
  private final Place file;

  private BinaryFile(InputStream in, Source source) {
    this.in = new BufferedInputStream(in, BUFFER_BYTES);
    this.file = source.whole();
  }

  public static void write(PackedRows tableau, OutputStream out, ByteProgress progress)
      throws IOException {
    RowBytes row = new RowBytes(tableau);
    long length = HEADER_BYTES + (long) tableau.rows() * row.length + Integer.BYTES;
    Output file = new Output(out, length, progress);
    byte[] header = new byte[HEADER_BYTES];
    ByteBuffer fields = littleEndian(header).put(SIGNATURE.getBytes(ISO_8859_1));
    fields.putInt(VERSION).putInt(tableau.rows()).putInt(tableau.qubits());
    fields.putInt(checksumOf(header));
    file.put(header, HEADER_BYTES);
    CRC32 checksum = new CRC32();
    for (int index = 0; index < tableau.rows(); index++) {
      row.encode(index);
      checksum.update(row.bytes, 0, row.length);
      file.put(row.bytes, row.length);
    }
    file.room().putInt((int) checksum.getValue());
    file.drain();
  }

  static PackedRows read(InputStream in, Source source) throws IOException {
    BinaryFile file = new BinaryFile(in, source);
    PackedRows tableau = file.readHeader();
    file.readRows(tableau);
    return tableau;
  }

  /** Returns rows of identity, in the shape that the header gives. */
  private PackedRows readHeader() throws IOException {
    byte[] header = new byte[HEADER_BYTES];
    if (!fill(header, HEADER_BYTES)) {
      throw damaged("cut short, in its header");
    }
    ByteBuffer fields = littleEndian(header).position(SIGNATURE.length());
    long version = Integer.toUnsignedLong(fields.getInt());
    int rows = fields.getInt();
    int qubits = fields.getInt();
    if (fields.getInt() != checksumOf(header)) {
      throw damaged("corrupt: its header fails its checksum");
    }
    if (version != VERSION) {
      throw file.error(
          "this binary tableau has version %s, but only version %s can be read. Upgrade kernelflux.",
          version, VERSION);
    }
    return rows == 0
        ? SizeLimits.allocateNone(file, qubits)
        : SizeLimits.allocate(file, rows, qubits);
  }

  private void readRows(PackedRows tableau) throws IOException {
    RowBytes row = new RowBytes(tableau);
    CRC32 checksum = new CRC32();
    for (int index = 0; index < tableau.rows(); index++) {
      if (!fill(row.bytes, row.length)) {
        throw damaged("cut short, after %,d of its %,d rows", index, tableau.rows());
      }
      checksum.update(row.bytes, 0, row.length);
      if (!row.decode(index)) {
        throw damaged("corrupt: row %d has bits that must be zero", index);
      }
    }
    byte[] trailer = new byte[Integer.BYTES];
    if (!fill(trailer, Integer.BYTES)) {
      throw damaged("cut short, in its checksum");
    }
    if (littleEndian(trailer).getInt() != (int) checksum.getValue()) {
      throw damaged("corrupt: its rows fail their checksum");
    }
    if (in.read() >= 0) {
      throw damaged("corrupt: more follows its end");
    }
  }

  private boolean fill(byte[] bytes, int length) throws IOException {
    return in.readNBytes(bytes, 0, length) == length;
  }

  private FileFormatException damaged(String how, Object... sizes) {
    return file.error(
        "the binary tableau is "
            + String.format(Locale.ROOT, how, sizes)
            + ". Copy or write it again.");
  }

  private static int checksumOf(byte[] header) {
    CRC32 checksum = new CRC32();
    checksum.update(header, 0, HEADER_BYTES - Integer.BYTES);
    return (int) checksum.getValue();
  }

  private static ByteBuffer littleEndian(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** One row at a time in the file's layout. Whole words are moved, so the buffer has slack. */
  private static final class RowBytes {
    final int length;
    final byte[] bytes;
    private final ByteBuffer words;
    private final PackedRows tableau;
    private final int half;
    private final int sideBytes;

    RowBytes(PackedRows tableau) {
      this.tableau = tableau;
      half = PackedRows.wordsFor(tableau.qubits());
      sideBytes = (tableau.qubits() + 7) / 8;
      length = 1 + 2 * sideBytes;
      bytes = new byte[length + Long.BYTES];
      words = littleEndian(bytes);
    }

    void encode(int row) {
      bytes[0] = (byte) tableau.phases()[row];
      for (int side = 0; side < 2; side++) {
        for (int word = 0; word < half; word++) {
          words.putLong(offset(side, word), tableau.words()[(2 * row + side) * half + word]);
        }
      }
    }

    /** Returns whether the phase is one and the spare bits are zero. */
    boolean decode(int row) {
      tableau.phases()[row] = bytes[0];
      long stray = bytes[0] & ~3;
      for (int side = 0; side < 2; side++) {
        int start = (2 * row + side) * half;
        for (int word = 0; word < half; word++) {
          tableau.words()[start + word] = words.getLong(offset(side, word));
        }
        tableau.words()[start + half - 1] &= -1L >>> -(Byte.SIZE * sideBytes);
        stray |= tableau.words()[start + half - 1] & ~(-1L >>> -tableau.qubits());
      }
      return stray == 0;
    }

    private int offset(int side, int word) {
      return 1 + side * sideBytes + Long.BYTES * word;
    }
  }
}
