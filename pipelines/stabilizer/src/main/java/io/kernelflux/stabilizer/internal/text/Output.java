package io.kernelflux.stabilizer.internal.text;

import io.kernelflux.ByteProgress;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Gathers small writes, and reports progress as it passes them on. */
public final class Output {
  /** How much may be put between two calls of {@link #room}. */
  private static final int ROOM_BYTES = 256;

  private static final int CAPACITY = 1 << 16;

  private final OutputStream out;
  private final long totalBytes;
  private final ByteProgress progress;
  private final ByteBuffer buffer = ByteBuffer.allocate(CAPACITY).order(ByteOrder.LITTLE_ENDIAN);
  private long written;

  public Output(OutputStream out, long totalBytes, ByteProgress progress) {
    this.out = out;
    this.totalBytes = totalBytes;
    this.progress = progress;
  }

  /** Returns a little-endian buffer to put the next bytes in. */
  public ByteBuffer room() throws IOException {
    if (buffer.remaining() < ROOM_BYTES) {
      drain();
    }
    return buffer;
  }

  public void put(byte[] bytes, int length) throws IOException {
    for (int done = 0; done < length; ) {
      int count = Math.min(length - done, room().remaining());
      buffer.put(bytes, done, count);
      done += count;
    }
  }

  /** Passes on what has been put so far. */
  public void drain() throws IOException {
    out.write(buffer.array(), 0, buffer.position());
    // System.out swallows its failures, which would pass off a cut-short tableau as whole.
    if (out instanceof PrintStream printer && printer.checkError()) {
      throw new IOException("it is closed or full");
    }
    written += buffer.position();
    buffer.clear();
    progress.update(written, totalBytes);
  }
}
