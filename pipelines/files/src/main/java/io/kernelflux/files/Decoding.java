package io.kernelflux.files;

import io.kernelflux.FileFormatException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.Arrays;
import java.util.zip.ZipException;

/** Takes off what may wrap a file's content: gzip, a byte-order mark and UTF-16. */
public final class Decoding {
  private static final byte[] GZIP = {0x1F, (byte) 0x8B};
  private static final byte[] UTF_8_MARK = {(byte) 0xEF, (byte) 0xBB, (byte) 0xBF};
  private static final byte[] UTF_16LE_MARK = {(byte) 0xFF, (byte) 0xFE};
  private static final byte[] UTF_16BE_MARK = {(byte) 0xFE, (byte) 0xFF};
  private static final int CHECKSUM_SEARCH_BYTES = 64 << 20;

  private Decoding() {}

  /** Parses the stream, after inflating it if it is gzip. Errors name {@code source}. */
  public static <T> T inflated(InputStream in, String source, FileIo.Parser<T> parser)
      throws IOException {
    PushbackInputStream bytes = peekable(in);
    if (!startsWith(bytes, GZIP)) {
      return parser.parse(bytes);
    }
    // Damage has no place in the text, so it is reported at the start.
    try (InputStream content = Gzip.decompress(bytes)) {
      return parseOrFindDamage(content, parser);
    } catch (EOFException e) {
      throw new FileFormatException(
          source, 1, 1, "the gzip data is cut short. Copy or compress the file again.");
    } catch (ZipException e) {
      throw new FileFormatException(
          source, 1, 1, "the gzip data is corrupt. Copy or compress the file again.");
    }
  }

  /** Presents text as UTF-8 without a byte-order mark. */
  public static InputStream utf8(InputStream in) throws IOException {
    PushbackInputStream text = peekable(in);
    if (startsWith(text, UTF_8_MARK)) {
      text.skipNBytes(UTF_8_MARK.length);
    }
    boolean utf16 = startsWith(text, UTF_16LE_MARK) || startsWith(text, UTF_16BE_MARK);
    return utf16 ? new Utf16Input(text) : text;
  }

  private static <T> T parseOrFindDamage(InputStream content, FileIo.Parser<T> parser)
      throws IOException {
    try {
      return parser.parse(content);
    } catch (FileFormatException e) {
      // Damaged data inflates to wrong text first, and fails its checksum only at the end.
      content.skip(CHECKSUM_SEARCH_BYTES);
      throw e;
    }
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
