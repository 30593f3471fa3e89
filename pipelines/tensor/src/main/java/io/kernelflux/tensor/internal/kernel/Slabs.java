package io.kernelflux.tensor.internal.kernel;

import static java.util.Objects.requireNonNull;

import io.kernelflux.tensor.internal.IntList;
import io.kernelflux.tensor.internal.layout.Layout;
import io.kernelflux.tensor.internal.layout.Slices;
import io.kernelflux.tensor.internal.symmetry.Sector;
import java.util.Map;
import java.util.Optional;

/**
 * A cut of a large rearrangement into slabs that fit a cache, for the serial kernel.
 *
 * <p>A sub-block is a window in a far larger matrix, so memory would deliver it in short runs, at a
 * third of its speed. But if a leg stays in the domain, all elements with one index on that leg
 * fill whole columns, in the source and in the target. A slab is a few such slices: a group fetches
 * its columns in long stretches, and then finds its part of every sub-block in the cache.
 *
 * @param leg of the target
 */
record Slabs(int leg, Map<Sector, Slices> source, Map<Sector, Slices> target) {
  /** Thin slices are joined to about this many elements, since each tile has a fixed cost. */
  private static final int WANTED = 1 << 18;

  /** A slice beyond this would leave the cache before its turn. */
  private static final int LARGEST_SLICE = 1 << 18;

  /** With less on average, the stretches are no better than the sub-blocks' own runs. */
  private static final int SHORTEST_STRETCH = 128;

  /** With less of each sub-block on average, a slab costs more in tiles than it saves. */
  private static final int SMALLEST_PART = 32;

  /** The cut that makes the thinnest slices, of those that pay. */
  static Optional<Slabs> of(AxisOrder order, Layout source, Layout target) {
    Slabs best = null;
    for (int leg = order.targetRows(); leg < order.sourceAxes().size(); leg++) {
      int from = order.sourceAxes().get(leg);
      if (from >= order.sourceRows()) {
        Slabs slabs =
            new Slabs(
                leg,
                source.slices(from - order.sourceRows()),
                target.slices(leg - order.targetRows()));
        if (slabs.pay(target) && (best == null || slabs.largest() < best.largest())) {
          best = slabs;
        }
      }
    }
    return Optional.ofNullable(best);
  }

  /** The sector that a mixture has on the leg. Its slabs have only mixtures with the same. */
  Sector sectorOf(Mixture mixture) {
    return mixture.targets().get(0).sector(leg);
  }

  /** How many slices the leg has in a sector. */
  int extent(Sector sector) {
    return requireNonNull(target.get(sector)).extent();
  }

  /** How many of them make a slab. The last may have fewer. */
  int thickness(Sector sector) {
    Slices slices = requireNonNull(target.get(sector));
    return Box.evenPiece(slices.extent(), Math.max(1, WANTED / slices.size()));
  }

  /** Writes a sector's strips, and returns where the source's and the target's begin and end. */
  int[] addStrips(IntList table, Sector sector) {
    int first = table.size();
    requireNonNull(source.get(sector)).addStripsTo(table);
    int middle = table.size();
    requireNonNull(target.get(sector)).addStripsTo(table);
    return new int[] {first, middle, table.size()};
  }

  private int largest() {
    return target.values().stream().mapToInt(Slices::size).max().orElse(0);
  }

  private boolean pay(Layout layout) {
    long stretches = 0;
    long parts = 0;
    for (var entry : target.entrySet()) {
      Sector sector = entry.getKey();
      long slabs = (extent(sector) - 1L) / thickness(sector) + 1;
      Slices inSource = requireNonNull(source.get(sector));
      stretches += slabs * Math.max(inSource.stretches(), entry.getValue().stretches());
      parts += slabs * entry.getValue().subblocks();
    }
    return largest() <= LARGEST_SLICE
        && stretches * SHORTEST_STRETCH <= layout.size()
        && parts * SMALLEST_PART <= layout.size();
  }
}
