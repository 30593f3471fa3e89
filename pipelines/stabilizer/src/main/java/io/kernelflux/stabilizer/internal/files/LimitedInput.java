package io.kernelflux.stabilizer.internal.files;

import io.kernelflux.stabilizer.internal.text.Source;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;

/** Refuses a stream once it has given more than its source's limit. */
final class LimitedInput extends FilterInputStream {
  private final Source source;
  private long bytes;

  LimitedInput(InputStream in, Source source) {
    super(in);
    this.source = source;
  }

  @Override
  public int read() throws IOException {
    int next = in.read();
    count(next < 0 ? 0 : 1);
    return next;
  }

  @Override
  public int read(byte[] into, int offset, int length) throws IOException {
    int taken = in.read(into, offset, length);
    count(Math.max(0, taken));
    return taken;
  }

  private void count(int more) {
    bytes += more;
    source.whole().checkLimit("the content", bytes);
  }
}
