package io.kernelflux.tensor.internal;

import java.util.Arrays;

/** An array that nobody changes any more, as a key. */
public final class Ints implements Comparable<Ints> {
  private final int[] values;
  private final int hash;

  public Ints(int... values) {
    this.values = values;
    this.hash = hash(values);
  }

  /** {@link Arrays#hashCode} would let many short arrays of small numbers collide. */
  public static int hash(int[] values) {
    int hash = 1;
    for (int value : values) {
      hash = (hash + value) * 0x9E3779B1;
    }
    return hash;
  }

  public int get(int index) {
    return values[index];
  }

  public int length() {
    return values.length;
  }

  /** A copy with one value replaced. */
  public Ints with(int index, int value) {
    int[] copy = values.clone();
    copy[index] = value;
    return new Ints(copy);
  }

  @Override
  public int compareTo(Ints other) {
    return Arrays.compare(values, other.values);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Ints that && hash == that.hash && Arrays.equals(values, that.values);
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
