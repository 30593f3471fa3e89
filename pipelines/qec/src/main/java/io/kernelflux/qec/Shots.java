package io.kernelflux.qec;

import java.nio.LongBuffer;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A batch of shots on the host, each a row of equally many bits: measurements, detection events or
 * observable flips. Immutable.
 *
 * <p>Each shot takes {@link #wordsPerShot(int)} longs, one shot after the other. Its bit {@code b}
 * is bit {@code b % 64} of its long {@code b / 64}, and the bits past its width are 0. A buffer of
 * shots on a device has the same layout.
 */
public final class Shots {
  private final int count;
  private final int width;
  private final long[] words;

  /** Takes over an array of the right layout. */
  Shots(int count, int width, long[] words) {
    this.count = count;
    this.width = width;
    this.words = words;
  }

  /**
   * Copies packed shots.
   *
   * @throws IllegalArgumentException if the array has the wrong length, or a bit past the width
   */
  public static Shots of(int count, int width, long[] words) {
    int stride = wordsPerShot(width);
    if (count < 0 || width < 0 || words.length != (long) count * stride) {
      throw new IllegalArgumentException(
          "%d longs do not hold %d shots of %d bits.".formatted(words.length, count, width));
    }
    Shots shots = new Shots(count, width, words.clone());
    for (int shot = 0; shot < count && width % 64 != 0; shot++) {
      if (shots.words[(shot + 1) * stride - 1] >>> width != 0) {
        throw new IllegalArgumentException(
            "Shot %d has a bit past its width of %d.".formatted(shot, width));
      }
    }
    return shots;
  }

  /**
   * Reads shots such as {@code "0110"}, a string to a shot.
   *
   * @throws IllegalArgumentException unless all are equally long, and of 0 and 1
   */
  public static Shots parse(String... shots) {
    int width = shots.length == 0 ? 0 : shots[0].length();
    int stride = wordsPerShot(width);
    long[] words = new long[Math.multiplyExact(shots.length, stride)];
    for (int shot = 0; shot < shots.length; shot++) {
      String bits = shots[shot];
      if (bits.length() != width || !bits.matches("[01]*")) {
        throw new IllegalArgumentException(
            "Shot %d is not %d bits of 0 and 1: %s".formatted(shot, width, bits));
      }
      for (int bit = 0; bit < width; bit++) {
        words[shot * stride + bit / 64] |= (long) (bits.charAt(bit) - '0') << bit;
      }
    }
    return new Shots(shots.length, width, words);
  }

  /** How many longs a shot of so many bits takes. */
  public static int wordsPerShot(int width) {
    return (int) ((width + 63L) / 64);
  }

  public int count() {
    return count;
  }

  /** The number of bits in a shot. */
  public int width() {
    return width;
  }

  public boolean get(int shot, int bit) {
    return (words[start(shot) + Objects.checkIndex(bit, width) / 64] >>> bit & 1) != 0;
  }

  /** A copy of one shot. */
  public BitSet shot(int shot) {
    return BitSet.valueOf(LongBuffer.wrap(words, start(shot), wordsPerShot(width)));
  }

  /** A copy of the packed bits. */
  public long[] toLongArray() {
    return words.clone();
  }

  /** The packed bits themselves, which nothing may change. */
  long[] words() {
    return words;
  }

  private int start(int shot) {
    return Objects.checkIndex(shot, count) * wordsPerShot(width);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Shots that
        && count == that.count
        && width == that.width
        && Arrays.equals(words, that.words);
  }

  @Override
  public int hashCode() {
    return Objects.hash(count, width, Arrays.hashCode(words));
  }

  @Override
  public String toString() {
    return "%d shots of %d bits".formatted(count, width);
  }
}
