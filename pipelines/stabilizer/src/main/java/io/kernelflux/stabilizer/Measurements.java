package io.kernelflux.stabilizer;

import static java.nio.charset.StandardCharsets.US_ASCII;

import io.kernelflux.ByteProgress;
import io.kernelflux.files.FileIo;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/**
 * The outcomes of a circuit's measurements, in the order in which they were made. Immutable. An
 * outcome is false, or 0, for the eigenvalue +1, and true, or 1, for -1.
 */
public final class Measurements {
  private static final int DIGITS_AT_ONCE = 1 << 14;

  private final int size;
  private final int[] bits;

  /** Takes over the array, whose spare bits are zero. */
  Measurements(int size, int[] bits) {
    this.size = size;
    this.bits = bits;
  }

  /** Returns the number of outcomes. */
  public int size() {
    return size;
  }

  /** Returns one outcome, counting from 0. */
  public boolean get(int index) {
    Objects.checkIndex(index, size);
    return (bits[index / Integer.SIZE] >>> index & 1) != 0;
  }

  /** Returns a copy in which the outcomes of 1 are set. */
  public BitSet toBitSet() {
    BitSet set = new BitSet(size);
    for (int index = 0; index < size; index++) {
      set.set(index, get(index));
    }
    return set;
  }

  /**
   * Writes {@link #toString} and a line feed, on the bounded elastic scheduler. The file is
   * replaced only when it is whole, and has gzip if its name ends in {@code .gz}.
   *
   * <p><strong>Errors:</strong> {@link java.io.UncheckedIOException} if the file fails.
   */
  public Mono<Void> write(Path file) {
    return FileIo.write(file, ByteProgress.NONE, this::print);
  }

  /** Writes the same line to a stream, flushes it and leaves it open. */
  public Mono<Void> write(OutputStream out) {
    return FileIo.write(out, ByteProgress.NONE, this::print);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Measurements that
        && size == that.size
        && Arrays.equals(bits, that.bits);
  }

  @Override
  public int hashCode() {
    return 31 * size + Arrays.hashCode(bits);
  }

  /** Returns a {@code 0} or a {@code 1} for each outcome, as in Stim's format {@code 01}. */
  @Override
  public String toString() {
    return digits(0, size);
  }

  private void print(OutputStream out, ByteProgress meter) throws IOException {
    for (int from = 0; from < size; from += DIGITS_AT_ONCE) {
      out.write(digits(from, Math.min(from + DIGITS_AT_ONCE, size)).getBytes(US_ASCII));
      meter.update(from, size);
    }
    out.write('\n');
  }

  private String digits(int from, int to) {
    StringBuilder text = new StringBuilder(to - from);
    for (int index = from; index < to; index++) {
      text.append(get(index) ? '1' : '0');
    }
    return text.toString();
  }
}
