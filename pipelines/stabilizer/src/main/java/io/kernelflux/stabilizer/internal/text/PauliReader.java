package io.kernelflux.stabilizer.internal.text;

import io.kernelflux.stabilizer.TableauFormatException;
import io.kernelflux.stabilizer.internal.PackedRows;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;
import java.util.zip.ZipException;

/** Reads a tableau from bytes: takes off the compression and the encoding, and parses the rest. */
public final class PauliReader {
  private static final byte[] GZIP = {0x1F, (byte) 0x8B};
  private static final byte[] UTF_8_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
  private static final byte[] UTF_16LE_MARK = {(byte) 0xFF, (byte) 0xFE};
  private static final byte[] UTF_16BE_MARK = {(byte) 0xFE, (byte) 0xFF};
  private static final int CHECKSUM_SEARCH_BYTES = 64 << 20;

  private PauliReader() {}

  /** Reads to the end of the stream. Errors in the text name {@code source}. */
  public static PackedRows read(InputStream in, String source) throws IOException {
    PushbackInputStream bytes = peekable(in);
    if (!startsWith(bytes, GZIP)) {
      return parse(bytes, source);
    }
    // Damage has no place in the text, so it is reported at the start.
    Place start = new Place(source, 1, 1);
    try (InputStream text = Gzip.decompress(bytes)) {
      return parseInflated(text, source);
    } catch (EOFException e) {
      throw start.error("the gzip data is cut short. Copy or compress the file again.");
    } catch (ZipException e) {
      throw start.error("the gzip data is corrupt. Copy or compress the file again.");
    }
  }

  private static PackedRows parseInflated(InputStream text, String source) throws IOException {
    try {
      return parse(peekable(text), source);
    } catch (TableauFormatException e) {
      // Damaged data inflates to wrong text first, and fails its checksum only at the end.
      text.skip(CHECKSUM_SEARCH_BYTES);
      throw e;
    }
  }

  private static PackedRows parse(PushbackInputStream text, String source) throws IOException {
    if (startsWith(text, UTF_8_MARK)) {
      text.skipNBytes(UTF_8_MARK.length);
    }
    boolean utf16 = startsWith(text, UTF_16LE_MARK) || startsWith(text, UTF_16BE_MARK);
    return new RowParser(new Cursor(utf16 ? new Utf16Input(text) : text, source)).parseAll();
  }

  private static PushbackInputStream peekable(InputStream in) {
    return new PushbackInputStream(in, UTF_8_MARK.length);
  }

  private static boolean startsWith(PushbackInputStream in, byte[] prefix) throws IOException {
    byte[] start = in.readNBytes(prefix.length);
    in.unread(start);
    return Arrays.equals(start, prefix);
  }
}
