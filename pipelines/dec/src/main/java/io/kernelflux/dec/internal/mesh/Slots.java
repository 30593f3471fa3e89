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
    int[] starts = ends(values, rows);
    int[] slots = new int[values.length];
    for (int slot = values.length - 1; slot >= 0; slot--) {
      slots[--starts[values[slot]]] = slot;
    }
    return new Slots(starts, slots);
  }

  /** Like {@link #of}, but each row keeps the given order of all the slots. */
  static Slots inOrder(int[] values, int rows, int[] order) {
    int[] starts = ends(values, rows);
    int[] slots = new int[values.length];
    for (int i = order.length - 1; i >= 0; i--) {
      slots[--starts[values[order[i]]]] = order[i];
    }
    return new Slots(starts, slots);
  }

  /** Returns {@code slot / width} for a width from 2 to 4, several times faster than dividing. */
  public static int tupleOf(int slot, int width) {
    return width == 2 ? slot >> 1 : width == 3 ? slot / 3 : slot >> 2;
  }

  /** Filling each row from its end leaves these at the starts. */
  private static int[] ends(int[] values, int rows) {
    int[] ends = new int[rows + 1];
    for (int value : values) {
      ends[value]++;
    }
    for (int row = 1; row <= rows; row++) {
      ends[row] += ends[row - 1];
    }
    return ends;
  }
}
