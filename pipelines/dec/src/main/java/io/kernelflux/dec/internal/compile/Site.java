package io.kernelflux.dec.internal.compile;

import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;

/**
 * An entry of a space, as a kernel knows it.
 *
 * @param index the variable that holds its index
 * @param model in a period of a run: the entry of the kernel's {@link Pattern} that this is a shift
 *     of
 * @param spoke for an edge: the slot by which it was reached from one of its ends. Its ends then
 *     need no lookup: one is that slot's row, and the other is in the same slot of a table that is
 *     read in order
 */
record Site(String index, OptionalInt model, @Nullable Slot spoke) {
  /**
   * Where tables hold one of a row's neighbours.
   *
   * @param k which neighbour it is, or empty in the loop over a long row's overflow
   * @param index the code of its index in the tables
   */
  record Slot(Site row, OptionalInt k, String index) {}

  static Site at(String index) {
    return new Site(index, OptionalInt.empty(), null);
  }
}
