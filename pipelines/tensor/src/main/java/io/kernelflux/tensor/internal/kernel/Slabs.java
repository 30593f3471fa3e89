package io.kernelflux.tensor.internal.kernel;

import static java.util.Comparator.comparingInt;
import static java.util.Objects.requireNonNull;

import io.kernelflux.tensor.internal.IntList;
import io.kernelflux.tensor.internal.layout.Layout;
import io.kernelflux.tensor.internal.layout.Pair;
import io.kernelflux.tensor.internal.layout.Slices;
import io.kernelflux.tensor.internal.symmetry.Sector;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A cut of a large rearrangement into slabs that fit a cache, for the serial kernel.
 *
 * <p>A sub-block is a window in a far larger matrix, so memory would deliver it in short runs, at a
 * third of its speed. But if some legs stay in the domain, all elements with given sectors on them
 * and one index on one of them fill whole columns, in the source and in the target. A slab is a few
 * such slices: a group fetches its columns in long stretches, and then finds its part of every
 * sub-block in the cache.
 *
 * @param staying the target's legs that stay in the domain. The maps' keys are their sectors.
 * @param leg the one of them that is sliced
 */
record Slabs(
    List<Integer> staying,
    int leg,
    Map<List<Sector>, Slices> source,
    Map<List<Sector>, Slices> target) {
  /** Thinner slices are joined, up to as many elements as a core's own cache holds. */
  private static final int WANTED = 1 << 15;

  /** A slab beyond this would leave the shared cache before its turn. */
  private static final int LARGEST = 1 << 18;

  /** With less on average, the stretches are no better than the sub-blocks' own runs. */
  private static final int SHORTEST_STRETCH = 128;

  /** With less of each sub-block on average, a slab costs more in tiles than it saves. */
  private static final int SMALLEST_PART = 32;

  /** A slab is made thicker than wanted if that gives it up to so many times those two sizes. */
  private static final int AMPLE = 4;

  /** The cut that makes the thinnest slices, of those that pay. */
  static Optional<Slabs> of(AxisOrder order, Layout source, Layout target) {
    List<Integer> sourceLegs = order.sourceAxes();
    List<Integer> staying =
        IntStream.range(order.targetRows(), sourceLegs.size())
            .filter(leg -> sourceLegs.get(leg) >= order.sourceRows())
            .boxed()
            .toList();
    List<Integer> from =
        staying.stream().map(leg -> sourceLegs.get(leg) - order.sourceRows()).toList();
    List<Integer> to = staying.stream().map(leg -> leg - order.targetRows()).toList();
    return IntStream.range(0, staying.size())
        .mapToObj(
            k ->
                new Slabs(
                    staying,
                    staying.get(k),
                    source.slices(from, from.get(k)),
                    target.slices(to, to.get(k))))
        .filter(slabs -> slabs.pay(target))
        .min(comparingInt(Slabs::largest));
  }

  /** The sectors that a mixture has on the legs that stay. A slab's mixtures all have the same. */
  List<Sector> sectorsOf(Mixture mixture) {
    Pair any = mixture.targets().get(0);
    List<Sector> sectors = new ArrayList<>(staying.size());
    staying.forEach(each -> sectors.add(any.sector(each)));
    return sectors;
  }

  /** How many slices have these sectors. */
  int extent(List<Sector> sectors) {
    return requireNonNull(target.get(sectors)).extent();
  }

  /** How many of them make a slab. The last may have fewer. */
  int thickness(List<Sector> sectors) {
    Slices slices = requireNonNull(target.get(sectors));
    long least =
        Math.max(
            (long) SMALLEST_PART * slices.subblocks(),
            (long) SHORTEST_STRETCH * stretches(sectors));
    int wanted = (int) Math.min(Math.max(WANTED, AMPLE * least), LARGEST);
    return Box.evenPiece(slices.extent(), Math.max(1, wanted / slices.size()));
  }

  /** Writes the source's strips that have these sectors. */
  void addStrips(IntList table, List<Sector> sectors) {
    requireNonNull(source.get(sectors)).addStripsTo(table);
  }

  private int stretches(List<Sector> sectors) {
    return Math.max(
        requireNonNull(source.get(sectors)).stretches(),
        requireNonNull(target.get(sectors)).stretches());
  }

  private int largest() {
    return target.values().stream().mapToInt(Slices::size).max().orElse(0);
  }

  private boolean pay(Layout layout) {
    long stretches = 0;
    long parts = 0;
    for (var entry : target.entrySet()) {
      List<Sector> sectors = entry.getKey();
      long slabs = (extent(sectors) - 1L) / thickness(sectors) + 1;
      stretches += slabs * stretches(sectors);
      parts += slabs * entry.getValue().subblocks();
    }
    return largest() <= LARGEST
        && stretches * SHORTEST_STRETCH <= layout.size()
        && parts * SMALLEST_PART <= layout.size();
  }
}
