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
    append(more.values, more.size);
  }

  public void addAll(int[] more) {
    append(more, more.length);
  }

  private void append(int[] more, int count) {
    if (size + count > values.length) {
      values = Arrays.copyOf(values, Math.max(2 * size, size + count));
    }
    System.arraycopy(more, 0, values, size, count);
    size += count;
  }

  public int get(int index) {
    return values[index];
  }

  public void set(int index, int value) {
    values[index] = value;
  }

  public int[] toArray() {
    return Arrays.copyOf(values, size);
  }
}
