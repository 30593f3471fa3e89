package io.kernelflux.stabilizer;

import java.util.Arrays;
import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The outcomes of a circuit's measurements, in the order in which they were made. Immutable. An
 * outcome is false, or 0, for the eigenvalue +1, and true, or 1, for -1.
 */
public final class Measurements {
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
    StringBuilder text = new StringBuilder(size);
    for (int index = 0; index < size; index++) {
      text.append(get(index) ? '1' : '0');
    }
    return text.toString();
  }
}
