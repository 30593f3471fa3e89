package io.kernelflux.files;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;

/** Presents UTF-16 with a byte-order mark, which Windows PowerShell saves, as UTF-8. */
final class Utf16Input extends InputStream {
  private final Reader reader;
  private final CharBuffer chars = CharBuffer.allocate(8192);
  private ByteBuffer encoded = ByteBuffer.allocate(0);

  Utf16Input(InputStream in) {
    this.reader = new InputStreamReader(in, UTF_16);
  }

  @Override
  public int read() throws IOException {
    return refill() ? Byte.toUnsignedInt(encoded.get()) : -1;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    if (!refill()) {
      return -1;
    }
    int count = Math.min(length, encoded.remaining());
    encoded.get(into, offset, count);
    return count;
  }

  private boolean refill() throws IOException {
    if (!encoded.hasRemaining() && reader.read(chars.clear()) > 0) {
      encoded = UTF_8.encode(chars.flip());
    }
    return encoded.hasRemaining();
  }
}
