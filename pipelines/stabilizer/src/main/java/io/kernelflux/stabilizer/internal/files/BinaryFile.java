package io.kernelflux.stabilizer.internal.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import io.kernelflux.ByteProgress;
import io.kernelflux.FileFormatException;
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
  private final String source;

  private BinaryFile(InputStream in, String source) {
    this.in = new BufferedInputStream(in, BUFFER_BYTES);
    this.source = source;
  }

  public static void write(PackedRows tableau, OutputStream out, ByteProgress progress)
      throws IOException {
    RowBytes row = new RowBytes(tableau);
    long length = HEADER_BYTES + (long) tableau.rows() * row.length + Integer.BYTES;
    Output file = new Output(out, length, progress);
    ByteBuffer header = littleEndian(HEADER_BYTES).put(SIGNATURE.getBytes(ISO_8859_1));
    header.putInt(VERSION).putInt(tableau.rows()).putInt(tableau.qubits());
    file.put(header.putInt(checksumOf(header)).array(), HEADER_BYTES);
    CRC32 checksum = new CRC32();
    for (int index = 0; index < tableau.rows(); index++) {
      row.encode(index);
      checksum.update(row.bytes.array(), 0, row.length);
      file.put(row.bytes.array(), row.length);
    }
    file.room().putInt((int) checksum.getValue());
    file.drain();
  }

  static PackedRows read(InputStream in, String source) throws IOException {
    BinaryFile file = new BinaryFile(in, source);
    PackedRows tableau = file.readHeader();
    file.readRows(tableau);
    return tableau;
  }

  /** Returns rows of identity, in the shape that the header gives. */
  private PackedRows readHeader() throws IOException {
    ByteBuffer header = littleEndian(HEADER_BYTES);
    if (!fill(header, HEADER_BYTES)) {
      throw damaged("cut short, in its header");
    }
    header.position(SIGNATURE.length());
    long version = Integer.toUnsignedLong(header.getInt());
    int rows = header.getInt();
    int qubits = header.getInt();
    if (header.getInt() != checksumOf(header)) {
      throw damaged("corrupt: its header fails its checksum");
    }
    if (version != VERSION) {
      throw new FileFormatException(
          source,
          "this binary tableau has version %s, but only version %s can be read. Upgrade kernelflux."
              .formatted(version, VERSION));
    }
    try {
      return SizeLimits.allocate(rows, qubits);
    } catch (IllegalArgumentException refusal) {
      throw new FileFormatException(source, "this shape cannot be read. " + refusal.getMessage());
    }
  }

  private void readRows(PackedRows tableau) throws IOException {
    RowBytes row = new RowBytes(tableau);
    CRC32 checksum = new CRC32();
    for (int index = 0; index < tableau.rows(); index++) {
      if (!fill(row.bytes, row.length)) {
        throw damaged("cut short, after %,d of its %,d rows", index, tableau.rows());
      }
      checksum.update(row.bytes.array(), 0, row.length);
      if (!row.decode(index)) {
        throw damaged("corrupt: row %d has bits that must be zero", index);
      }
    }
    ByteBuffer trailer = littleEndian(Integer.BYTES);
    if (!fill(trailer, Integer.BYTES)) {
      throw damaged("cut short, in its checksum");
    }
    if (trailer.getInt() != (int) checksum.getValue()) {
      throw damaged("corrupt: its rows fail their checksum");
    }
    if (in.read() >= 0) {
      throw damaged("corrupt: more follows its end");
    }
  }

  private boolean fill(ByteBuffer buffer, int length) throws IOException {
    return in.readNBytes(buffer.array(), 0, length) == length;
  }

  private FileFormatException damaged(String how, Object... sizes) {
    return new FileFormatException(
        source,
        "the binary tableau is "
            + String.format(Locale.ROOT, how, sizes)
            + ". Copy or write it again.");
  }

  private static int checksumOf(ByteBuffer header) {
    CRC32 checksum = new CRC32();
    checksum.update(header.array(), 0, HEADER_BYTES - Integer.BYTES);
    return (int) checksum.getValue();
  }

  private static ByteBuffer littleEndian(int length) {
    return ByteBuffer.allocate(length).order(ByteOrder.LITTLE_ENDIAN);
  }

  /** One row at a time in the file's layout. Whole words are moved, so the buffer has slack. */
  private static final class RowBytes {
    final int length;
    final ByteBuffer bytes;
    private final PackedRows tableau;
    private final int half;
    private final int sideBytes;

    RowBytes(PackedRows tableau) {
      this.tableau = tableau;
      half = PackedRows.wordsFor(tableau.qubits());
      sideBytes = (tableau.qubits() + 7) / 8;
      length = 1 + 2 * sideBytes;
      bytes = littleEndian(length + Long.BYTES);
    }

    void encode(int row) {
      bytes.put(0, (byte) tableau.phases()[row]);
      for (int side = 0; side < 2; side++) {
        for (int word = 0; word < half; word++) {
          bytes.putLong(offset(side, word), tableau.words()[(2 * row + side) * half + word]);
        }
      }
    }

    /** Returns whether the phase is one and the spare bits are zero. */
    boolean decode(int row) {
      tableau.phases()[row] = bytes.get(0);
      long stray = bytes.get(0) & ~3;
      for (int side = 0; side < 2; side++) {
        int start = (2 * row + side) * half;
        for (int word = 0; word < half; word++) {
          tableau.words()[start + word] = bytes.getLong(offset(side, word));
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
