package io.kernelflux.stabilizer.internal.elimination;

import io.kernelflux.DeviceInfo;
import io.kernelflux.GroupFunction;
import io.kernelflux.Kernel;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The phases' kernels for one kind of processor. Each is read when a form first needs it. */
enum Kernels {
  /** For a GPU. The JVM device runs their twins. */
  PARALLEL(256),

  /** For an OpenCL CPU, where lanes would only take turns, and vectors are as wide as a tile. */
  SERIAL(1);

  final int lanes;

  @SuppressWarnings("ImmutableEnumChecker") // A cache of immutable values.
  private final Map<String, Kernel> loaded = new ConcurrentHashMap<>();

  Kernels(int lanes) {
    this.lanes = lanes;
  }

  static Kernels of(DeviceInfo device) {
    return device.type() == DeviceInfo.Type.CPU ? SERIAL : PARALLEL;
  }

  Kernel load() {
    return shared("load-tiles", LoadTiles::run);
  }

  Kernel findPivots() {
    return special("find-pivots", FindPivots::run);
  }

  Kernel findClips() {
    return shared("find-clips", FindClips::run);
  }

  Kernel build() {
    return special("build-pivots", BuildPivots::run);
  }

  Kernel select() {
    return shared("select-pivots", SelectPivots::run);
  }

  Kernel apply() {
    return special("apply-pivots", ApplyPivots::run);
  }

  Kernel catchUp() {
    Kernel apply = apply();
    return loaded.computeIfAbsent("catch-up", name -> apply.withJavaTwin(ApplyPivots::finish));
  }

  Kernel orderColumns() {
    return shared("order-columns", OrderColumns::run);
  }

  Kernel store() {
    return shared("store-rows", StoreRows::run);
  }

  private Kernel special(String name, GroupFunction twin) {
    return this == SERIAL
        ? read(name, twin, "layout.kernel", "lines-cpu.kernel", name + "-cpu.kernel")
        : shared(name, twin);
  }

  private Kernel shared(String name, GroupFunction twin) {
    return read(name, twin, "layout.kernel", name + ".kernel");
  }

  private Kernel read(String name, GroupFunction twin, String... files) {
    return loaded.computeIfAbsent(
        name,
        absent ->
            Kernel.resource(Kernels.class, files)
                .withConstants(Layout.KERNEL_CONSTANTS)
                .withLanes(lanes)
                .withFewestLanes(Layout.PANEL)
                .withJavaTwin(twin));
  }
}
