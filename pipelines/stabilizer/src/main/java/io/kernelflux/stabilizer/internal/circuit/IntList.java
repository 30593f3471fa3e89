package io.kernelflux.stabilizer.internal.circuit;

import io.kernelflux.internal.host.Heap;
import java.util.Arrays;

/** A growing array of a circuit's data, which refuses to outgrow the heap. */
public final class IntList {
  private int[] values = new int[16];
  private int size;

  /** Returns an array of zeros, or refuses a length that the heap has no room for. */
  public static int[] allocate(long length) {
    long bytes = length * Integer.BYTES;
    if (length > Heap.MAX_ARRAY_LENGTH || !Heap.hasRoomFor(bytes)) {
      throw tooLarge(bytes);
    }
    try {
      return new int[(int) length];
    } catch (OutOfMemoryError freeButNotInOnePiece) {
      throw tooLarge(bytes);
    }
  }

  /** Refuses what the heap has no room for. A small size is not worth the asking. */
  static void requireRoomFor(long bytes) {
    if (bytes >= 1 << 18 && !Heap.hasRoomFor(bytes)) {
      throw tooLarge(bytes);
    }
  }

  public int size() {
    return size;
  }

  public int get(int index) {
    return values[index];
  }

  public void set(int index, int value) {
    values[index] = value;
  }

  public void add(int value) {
    reserve(1);
    values[size++] = value;
  }

  /** Adds this many elements, which the caller sets. */
  public void extend(int count) {
    reserve(count);
    size += count;
  }

  public void truncate(int newSize) {
    size = newSize;
  }

  public int[] toArray() {
    return copy(size);
  }

  void addAll(int[] more) {
    extend(more.length);
    System.arraycopy(more, 0, values, size - more.length, more.length);
  }

  private void reserve(int count) {
    if (count > values.length - size) {
      values = copy(Math.max((long) size + count, size + size / 2L));
    }
  }

  private int[] copy(long length) {
    if (length < 1 << 16) {
      return Arrays.copyOf(values, (int) length);
    }
    int[] copy = allocate(length);
    System.arraycopy(values, 0, copy, 0, size);
    return copy;
  }

  private static IllegalArgumentException tooLarge(long bytes) {
    return new IllegalArgumentException(
        "A circuit must fit the Java heap, but this one needs another "
            + Heap.lackOfRoomFor(bytes));
  }
}
