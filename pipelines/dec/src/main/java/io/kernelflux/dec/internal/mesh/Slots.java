package io.kernelflux.dec.internal.mesh;

/**
 * The inverse of an array of tuples, in compressed rows: the positions that hold value {@code v}
 * are {@code slots[starts[v]]} up to {@code slots[starts[v + 1]]}, ascending. With tuples of width
 * w, a slot is position {@code slot % w} of tuple {@code slot / w}.
 */
@SuppressWarnings("ArrayRecordComponent") // Tables are shared, and compared by identity.
public record Slots(int[] starts, int[] slots) {
  /** Inverts an array of values below {@code rows}, by a counting sort. */
  static Slots of(int[] values, int rows) {
    // First the end of each row. Filling the rows from their ends leaves the starts.
    int[] starts = new int[rows + 1];
    for (int value : values) {
      starts[value]++;
    }
    for (int row = 1; row <= rows; row++) {
      starts[row] += starts[row - 1];
    }
    int[] slots = new int[values.length];
    for (int slot = values.length - 1; slot >= 0; slot--) {
      slots[--starts[values[slot]]] = slot;
    }
    return new Slots(starts, slots);
  }

  /** Returns {@code slot / width} for a width from 2 to 4, several times faster than dividing. */
  public static int tupleOf(int slot, int width) {
    return width == 2 ? slot >> 1 : width == 3 ? slot / 3 : slot >> 2;
  }
}
