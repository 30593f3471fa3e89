package io.kernelflux.stabilizer.internal.elimination;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Kernel;
import io.kernelflux.Launch;
import io.kernelflux.stabilizer.internal.DeviceRows;
import io.kernelflux.stabilizer.internal.QubitOrder;
import java.util.Optional;

/** The launches of one pass. */
final class Phases {
  private final Kernels kernels;
  private final Scratch on;
  private final Geometry groups;
  private final int rows;
  private final int words;
  private final int sweep;
  private final int withPhases;

  Phases(Scratch scratch, Geometry groups, Sweep sweep, boolean withPhases) {
    this.kernels = groups.kernels();
    this.on = scratch;
    this.groups = groups;
    this.rows = (int) scratch.order.length();
    this.words = (int) scratch.found.length() / 2;
    this.sweep = sweep.code();
    this.withPhases = withPhases ? 1 : 0;
  }

  /** The columns are the runs of a {@link QubitOrder} with this step, which is 0 without them. */
  Launch load(DeviceRows source, int step, Optional<DeviceBuffer<int[]>> columns) {
    return kernels
        .load()
        .groups(groups.overRows())
        .with(
            rows,
            words,
            sweep,
            step,
            columns.orElse(source.phases()),
            source.words(),
            source.phases(),
            on.tiles,
            on.exponents,
            on.order,
            on.ranks,
            on.pivots,
            on.found);
  }

  /** A paired sweep seeks pivots only on so many qubits. */
  Launch findPivots(int qubits) {
    return kernels
        .findPivots()
        .groups(1)
        .with(
            rows,
            words,
            sweep,
            qubits,
            on.tiles,
            on.exponents,
            on.order,
            on.ranks,
            on.pivots,
            on.pivotBits,
            on.found,
            on.masks,
            on.spareWords,
            on.sparePlaces);
  }

  Launch findClips() {
    return kernels
        .findClips()
        .groups(1)
        .with(
            rows,
            words,
            sweep,
            on.tiles,
            on.exponents,
            on.order,
            on.ranks,
            on.pivots,
            on.pivotBits,
            on.found,
            on.masks,
            on.spareWords,
            on.sparePlaces);
  }

  Launch build() {
    return kernels
        .build()
        .groups(groups.overTiles())
        .with(
            rows,
            words,
            sweep,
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
            rows,
            words,
            sweep,
            withPhases,
            on.tiles,
            on.pivots,
            on.pivotBits,
            on.masks,
            on.exponents);
  }

  Launch apply() {
    return applying(kernels.apply(), groups.overTableau());
  }

  Launch catchUp() {
    return applying(kernels.catchUp(), groups.backlogDepth() > 1 ? groups.overTableau() : 0);
  }

  Launch orderColumns(DeviceBuffer<int[]> columns) {
    return kernels.orderColumns().groups(1).with(rows, words, on.ranks, on.found, columns);
  }

  Launch store(DeviceRows target, int step, Optional<DeviceBuffer<int[]>> columns) {
    return store(words, step, columns, target.words(), target.phases());
  }

  /** Stores rows of no words, whose phases are their exponents. */
  Launch storeExponents(DeviceBuffer<int[]> target) {
    return store(0, 0, Optional.empty(), on.spareWords, target);
  }

  private Launch store(
      int storedWords,
      int step,
      Optional<DeviceBuffer<int[]>> columns,
      DeviceBuffer<long[]> packed,
      DeviceBuffer<int[]> phases) {
    return kernels
        .store()
        .groups(groups.overRows())
        .with(
            rows,
            storedWords,
            sweep,
            withPhases,
            step,
            columns.orElse(on.order),
            on.tiles,
            on.exponents,
            on.order,
            packed,
            phases);
  }

  private Launch applying(Kernel kernel, int count) {
    return kernel
        .groups(count)
        .with(
            rows,
            words,
            sweep,
            withPhases,
            on.pivots,
            on.pivotTiles,
            on.masks,
            on.tiles,
            on.exponents);
  }
}
