package io.kernelflux.qec;

import java.io.IOException;
import java.io.OutputStream;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/** Puts batches of shots on a stream. */
final class ShotWriter {
  private static final VarHandle EIGHT_BYTES =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final int BUFFER_BYTES = 1 << 16;

  private final OutputStream out;
  private final ShotFormat format;

  /** A word is put whole, even if the shot ends within it, so there is room for one beyond. */
  private final byte[] buffer = new byte[BUFFER_BYTES + Long.SIZE];

  private int width = -1;

  ShotWriter(OutputStream out, ShotFormat format) {
    this.out = out;
    this.format = format;
  }

  void write(Shots batch) throws IOException {
    if (width >= 0 && batch.width() != width) {
      throw new IllegalArgumentException(
          "Shots of %d bits cannot follow shots of %d.".formatted(batch.width(), width));
    }
    width = batch.width();
    long[] words = batch.words();
    int word = 0;
    int filled = 0;
    for (int shot = 0; shot < batch.count(); shot++) {
      for (int left = width; left > 0; left -= Long.SIZE) {
        filled = drainIfFull(put(words[word++], Math.min(left, Long.SIZE), filled));
      }
      if (format == ShotFormat.TEXT) {
        buffer[filled] = '\n';
        filled = drainIfFull(filled + 1);
      }
    }
    out.write(buffer, 0, filled);
  }

  /** Puts a word into the buffer, and returns where its first {@code bits} end. */
  private int put(long word, int bits, int at) {
    if (format == ShotFormat.B8) {
      EIGHT_BYTES.set(buffer, at, word);
      return at + (bits + 7) / 8;
    }
    for (int shift = 0; shift < Long.SIZE; shift += 8) {
      EIGHT_BYTES.set(buffer, at + shift, digitsOf(word >>> shift & 0xFF));
    }
    return at + bits;
  }

  /** Eight bits as the characters 0 and 1, with the lowest first. */
  private static long digitsOf(long eightBits) {
    // Byte k keeps bit k of the eight, which the addition then carries to that byte's top.
    long kept = eightBits * 0x0101010101010101L & 0x8040201008040201L;
    return (((kept + 0x7F7F7F7F7F7F7F7FL) >>> 7) & 0x0101010101010101L) | 0x3030303030303030L;
  }

  private int drainIfFull(int filled) throws IOException {
    if (filled < BUFFER_BYTES) {
      return filled;
    }
    out.write(buffer, 0, filled);
    return 0;
  }
}
