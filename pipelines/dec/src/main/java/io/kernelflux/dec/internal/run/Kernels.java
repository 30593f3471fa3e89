package io.kernelflux.dec.internal.run;

import io.kernelflux.Kernel;
import io.kernelflux.dec.internal.compile.Status;
import io.kernelflux.dec.internal.compile.Target;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The kernels that are written by hand: those of the solvers and of the time steps. */
record Kernels(Target target) {
  /** The size of a solver's buffer of scalars. */
  static final int SCALARS = 5;

  /** How many units make an adaptive step's error of 1. */
  static final int ERROR_UNITS = 1_000_000;

  private static final Map<String, Integer> SCALAR_SLOTS =
      Map.of("RHO", 0, "ALPHA", 1, "BETA", 2, "NORM", 3, "SCALE", 4);
  private static final Map<List<Object>, Kernel> LOADED = new ConcurrentHashMap<>();

  /** The points of an iteration at which a solver's scalars change. */
  enum Stage {
    AT_NORM(0),
    AT_START(1),
    AT_ALPHA(2),
    AT_TEST(3),
    AT_SCALE(4);

    final int code;

    Stage(int code) {
      this.code = code;
    }
  }

  /** A kernel with an index for each of so many values. */
  Kernel.Grid each(String name, int values) {
    return get(name).over(values);
  }

  /** A kernel with an index for each tile of so many values. */
  Kernel.Grid tiled(String name, int values) {
    return get(name).over(tiles(values));
  }

  int tiles(int values) {
    return (values + stride() * span() - 1) / (stride() * span()) * stride();
  }

  private int stride() {
    return target.sequential() ? 1 : 32;
  }

  private int span() {
    return target.sequential() ? 1024 : 32;
  }

  private Kernel get(String name) {
    return LOADED.computeIfAbsent(List.of(name, target), unknown -> load(name));
  }

  private Kernel load(String name) {
    Kernel kernel =
        Kernel.resource(Kernels.class, "tiles.kernel", name + ".kernel")
            .withPrecision(target.real())
            .withoutChecks()
            .withConstants(Map.of("STRIDE", stride(), "SPAN", span(), "ERROR_UNITS", ERROR_UNITS))
            .withConstants(SCALAR_SLOTS)
            .withConstants(Status.SLOTS);
    for (Stage stage : Stage.values()) {
      kernel = kernel.withConstants(Map.of(stage.name(), stage.code));
    }
    return kernel;
  }
}
