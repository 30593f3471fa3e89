package io.kernelflux.stabilizer.internal.elimination;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Launch;
import io.kernelflux.stabilizer.internal.DeviceRows;
import io.kernelflux.stabilizer.internal.QubitOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The launches of one pass. */
final class Phases {
  /** Columns that move on their way into the tiles or out of them; see {@link QubitOrder}. */
  record Shuffle(DeviceBuffer<int[]> runs, int step) {}

  private final Kernels kernels;
  private final Scratch on;
  private final Geometry groups;
  private final int sweep;
  private final int withPhases;

  Phases(Scratch scratch, Geometry groups, Sweep sweep, boolean withPhases) {
    this.kernels = groups.kernels();
    this.on = scratch;
    this.groups = groups;
    this.sweep = sweep.code();
    this.withPhases = withPhases ? 1 : 0;
  }

  List<Launch> load(DeviceRows source, @Nullable Shuffle shuffle) {
    return shuffle == null
        ? List.of(load(source, Scratch.tilesFor(on.words)))
        : List.of(shuffle(shuffle, source.words(), on.tiles), load(source, 0));
  }

  /** A paired sweep seeks pivots only on so many qubits. */
  Launch find(int qubits) {
    return kernels
        .find()
        .groups(1)
        .with(
            on.rows,
            on.words,
            sweep,
            groups.depth(),
            qubits,
            on.tiles,
            on.exponents,
            on.order,
            on.ranks,
            on.pivots,
            on.pivotBits,
            on.found,
            on.spareWords,
            on.sparePlaces);
  }

  Launch build() {
    return kernels
        .build()
        .groups(groups.overTiles())
        .with(
            on.rows,
            on.words,
            sweep,
            groups.depth(),
            withPhases,
            on.tiles,
            on.masks,
            on.pivots,
            on.pivotBits,
            on.pivotTiles);
  }

  Launch select() {
    return kernels
        .select()
        .groups(groups.overRows())
        .with(
            on.rows,
            on.words,
            sweep,
            groups.depth(),
            withPhases,
            on.tiles,
            on.pivots,
            on.pivotBits,
            on.masks,
            on.exponents);
  }

  Launch apply() {
    return apply(0);
  }

  /** Applies the panels that still wait when the loop has ended, or been cancelled. */
  List<Launch> catchUp() {
    return groups.depth() > 1 ? List.of(apply(1)) : List.of();
  }

  Launch orderColumns(DeviceBuffer<int[]> runs) {
    return kernels.orderColumns().groups(1).with(on.rows, on.words, on.ranks, on.found, runs);
  }

  List<Launch> store(DeviceRows target, @Nullable Shuffle shuffle) {
    int tiles = shuffle == null ? Scratch.tilesFor(on.words) : 0;
    Launch store = store(on.words, tiles, target.words(), target.phases());
    return shuffle == null
        ? List.of(store)
        : List.of(shuffle(shuffle, on.tiles, target.words()), store);
  }

  /** Stores rows of no words, whose phases are their exponents. */
  Launch storeExponents(DeviceBuffer<int[]> target) {
    return store(0, 0, on.spareWords, target);
  }

  private Launch load(DeviceRows source, int tiles) {
    return kernels
        .load()
        .groups(groups.overCopy())
        .with(
            on.rows,
            on.words,
            tiles,
            source.words(),
            source.phases(),
            on.tiles,
            on.exponents,
            on.order,
            on.ranks,
            on.found);
  }

  private Launch apply(int afterLoop) {
    return kernels
        .apply()
        .groups(groups.overTableau())
        .with(
            on.rows,
            on.words,
            sweep,
            groups.depth(),
            withPhases,
            afterLoop,
            on.ranks,
            on.pivots,
            on.pivotTiles,
            on.masks,
            on.tiles,
            on.exponents);
  }

  private Launch shuffle(Shuffle shuffle, DeviceBuffer<long[]> from, DeviceBuffer<long[]> to) {
    int loading = to.equals(on.tiles) ? 1 : 0;
    return kernels
        .shuffleColumns()
        .groups(groups.overRows())
        .with(on.rows, on.words, loading, shuffle.step(), shuffle.runs(), on.order, from, to);
  }

  private Launch store(
      int words, int tiles, DeviceBuffer<long[]> packed, DeviceBuffer<int[]> phases) {
    return kernels
        .store()
        .groups(groups.overCopy())
        .with(on.rows, words, tiles, withPhases, on.tiles, on.exponents, on.order, packed, phases);
  }
}
