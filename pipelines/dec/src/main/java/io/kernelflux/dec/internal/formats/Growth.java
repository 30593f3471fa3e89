package io.kernelflux.dec.internal.formats;

import io.kernelflux.internal.host.Heap;
import java.util.Arrays;

/** Lengthens a reader's arrays, and refuses the file when the heap would not bear it. */
final class Growth {
  private Growth() {}

  /** Returns the array, or a longer copy, with at least that length. */
  static int[] ensure(int[] array, int length, Input input) {
    return length <= array.length
        ? array
        : Arrays.copyOf(array, affordable(length + length / 2L, Integer.BYTES, input));
  }

  /** As for ints. */
  static double[] ensure(double[] array, int length, Input input) {
    return length <= array.length
        ? array
        : Arrays.copyOf(array, affordable(length + length / 2L, Double.BYTES, input));
  }

  /** Returns the length, if an array of it can be had. */
  static int affordable(long length, int elementBytes, Input input) {
    if (length > Heap.MAX_ARRAY_LENGTH) {
      throw input.error("the mesh is too large for Java's arrays.");
    }
    // Once for the array, and once for the copy that trims it or the table that is built from it.
    long bytes = 2 * length * elementBytes;
    if (!Heap.hasRoomFor(bytes)) {
      throw input.error("reading on needs another " + Heap.lackOfRoomFor(bytes));
    }
    return (int) length;
  }
}
