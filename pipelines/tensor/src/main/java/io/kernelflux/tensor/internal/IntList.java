package io.kernelflux.tensor.internal;

import java.util.Arrays;

/** A table that grows at its end. */
public final class IntList {
  private int[] values;
  private int size;

  public IntList() {
    this(0);
  }

  /** Begins with that many zeros. */
  public IntList(int size) {
    this.values = new int[size + 16];
    this.size = size;
  }

  public int size() {
    return size;
  }

  public IntList add(int value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, 2 * size);
    }
    values[size++] = value;
    return this;
  }

  public void addAll(IntList more) {
    values = Arrays.copyOf(values, Math.max(values.length, size + more.size));
    System.arraycopy(more.values, 0, values, size, more.size);
    size += more.size;
  }

  public void set(int index, int value) {
    values[index] = value;
  }

  public int[] toArray() {
    return Arrays.copyOf(values, size);
  }
}
