package io.kernelflux.dec.internal.formats;

import java.io.IOException;
import java.io.InputStream;

/** A stream that only has to say how it reads many bytes at once. */
abstract class ChunkedInput extends InputStream {
  /** Stores from 1 to {@code most} bytes, or none at the end, and returns how many. */
  abstract int fill(byte[] into, int start, int most) throws IOException;

  @Override
  public final int read(byte[] into, int start, int length) throws IOException {
    int count = length == 0 ? 0 : fill(into, start, length);
    return count == 0 && length > 0 ? -1 : count;
  }

  @Override
  public final int read() throws IOException {
    byte[] one = readNBytes(1);
    return one.length == 0 ? -1 : one[0] & 0xFF;
  }
}
