package io.kernelflux.files.internal;

import io.kernelflux.ByteProgress;
import java.io.IOException;
import java.io.InputStream;

/** Reports the bytes read from a stream. Closing it leaves that stream open. */
public final class MeteredInput extends InputStream {
  private final InputStream in;
  private final long totalBytes;
  private final ByteProgress progress;
  private long bytes;

  public MeteredInput(InputStream in, long totalBytes, ByteProgress progress) {
    this.in = in;
    this.totalBytes = totalBytes;
    this.progress = progress;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : Byte.toUnsignedInt(one[0]);
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int count = in.read(into, offset, length);
    if (count > 0) {
      bytes += count;
      progress.update(bytes, totalBytes);
    }
    return count;
  }
}
