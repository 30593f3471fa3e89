package io.kernelflux.stabilizer.internal.elimination;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.GroupFunction;
import io.kernelflux.Kernel;
import io.kernelflux.Launch;
import io.kernelflux.stabilizer.internal.DeviceRows;
import java.util.Optional;

/** The launches of one pass. */
final class Phases {
  private static final Kernel LOAD = kernel("load-tiles.kernel", LoadTiles::run);
  private static final Kernel FIND = kernel("find-pivots.kernel", FindPivots::run);
  private static final Kernel BUILD = kernel("build-pivots.kernel", BuildPivots::run);
  private static final Kernel SELECT = kernel("select-pivots.kernel", SelectPivots::run);
  private static final Kernel APPLY = kernel("apply-pivots.kernel", ApplyPivots::run);
  private static final Kernel CATCH_UP = APPLY.withJavaTwin(ApplyPivots::finish);
  private static final Kernel STORE = kernel("store-rows.kernel", StoreRows::run);

  /** Read only when a form needs them. */
  private static final class Rare {
    static final Kernel CLIP = kernel("find-clips.kernel", FindClips::run);
    static final Kernel ORDER = kernel("order-columns.kernel", OrderColumns::run);
  }

  private final Scratch on;
  private final Geometry groups;
  private final int rows;
  private final int words;
  private final int sweep;
  private final int withPhases;

  Phases(Scratch scratch, Geometry groups, Sweep sweep, boolean withPhases) {
    this.on = scratch;
    this.groups = groups;
    this.rows = (int) scratch.order.length();
    this.words = (int) scratch.found.length() / 2;
    this.sweep = sweep.code();
    this.withPhases = withPhases ? 1 : 0;
  }

  Launch load(DeviceRows source, Optional<DeviceBuffer<int[]>> columns) {
    return LOAD.groups(groups.overRows())
        .with(
            rows,
            words,
            sweep,
            columns.isPresent() ? 1 : 0,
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
    return FIND.groups(1)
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
    return Rare.CLIP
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
    return BUILD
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
            on.pivotTiles,
            on.occupied);
  }

  Launch select() {
    return SELECT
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
    return applying(APPLY, groups.overTableau());
  }

  Launch catchUp() {
    return applying(CATCH_UP, groups.backlogDepth() > 1 ? groups.overTableau() : 0);
  }

  Launch orderColumns(DeviceBuffer<int[]> columns) {
    return Rare.ORDER.groups(1).with(rows, words, on.ranks, on.found, columns);
  }

  Launch store(DeviceRows target, Optional<DeviceBuffer<int[]>> columns) {
    return STORE
        .groups(groups.overRows())
        .with(
            rows,
            words,
            sweep,
            withPhases,
            columns.isPresent() ? 1 : 0,
            columns.orElse(on.order),
            on.tiles,
            on.exponents,
            on.order,
            target.words(),
            target.phases());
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
            on.occupied,
            on.masks,
            on.tiles,
            on.exponents);
  }

  private static Kernel kernel(String file, GroupFunction twin) {
    return Kernel.resource(Phases.class, "layout.kernel", file)
        .withConstants(Layout.KERNEL_CONSTANTS)
        .withLanes(Geometry.LANES)
        .withJavaTwin(twin);
  }
}
