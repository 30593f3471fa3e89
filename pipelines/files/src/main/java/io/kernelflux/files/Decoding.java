package io.kernelflux.files;

import static org.apache.commons.io.ByteOrderMark.UTF_16BE;
import static org.apache.commons.io.ByteOrderMark.UTF_16LE;
import static org.apache.commons.io.ByteOrderMark.UTF_8;

import io.kernelflux.FileFormatException;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.PushbackInputStream;
import java.io.Reader;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.zip.ZipException;
import org.apache.commons.io.input.BOMInputStream;
import org.apache.commons.io.input.ReaderInputStream;

/** Takes off what may wrap a file's content: gzip, a byte-order mark and UTF-16. */
public final class Decoding {
  private static final byte[] GZIP = {0x1F, (byte) 0x8B};
  private static final int CHECKSUM_SEARCH_BYTES = 64 << 20;

  private Decoding() {}

  /** The stream's content, inflated if it is gzip, for a reader that takes it piece by piece. */
  public static InputStream inflated(InputStream in) throws IOException {
    PushbackInputStream bytes = new PushbackInputStream(in, GZIP.length);
    return isGzip(bytes) ? Gzip.decompress(bytes) : bytes;
  }

  /** Parses the stream, after inflating it if it is gzip. Errors name {@code source}. */
  static <T> T inflated(InputStream in, String source, FileIo.Parser<T> parser) throws IOException {
    PushbackInputStream bytes = new PushbackInputStream(in, GZIP.length);
    if (!isGzip(bytes)) {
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
    BOMInputStream text =
        BOMInputStream.builder()
            .setInputStream(in)
            .setByteOrderMarks(UTF_8, UTF_16LE, UTF_16BE)
            .get();
    if (!text.hasBOM() || text.hasBOM(UTF_8)) {
      return text;
    }
    Reader utf16 = new InputStreamReader(text, text.getBOMCharsetName());
    return ReaderInputStream.builder().setReader(utf16).setCharset(StandardCharsets.UTF_8).get();
  }

  private static boolean isGzip(PushbackInputStream bytes) throws IOException {
    byte[] start = bytes.readNBytes(GZIP.length);
    bytes.unread(start);
    return Arrays.equals(start, GZIP);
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
}
