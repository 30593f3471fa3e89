package io.kernelflux.dec.internal.run;

import io.kernelflux.Kernel;
import io.kernelflux.dec.internal.compile.Status;
import io.kernelflux.dec.internal.compile.Target;
import io.kernelflux.dec.internal.linear.LinearSystem.Krylov;
import io.kernelflux.dec.internal.run.SolveFailures.Verdict;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The kernels that are written by hand: those of the solvers and of the time steps. */
@SuppressWarnings("EnumOrdinal") // Kernels get the same ordinals, and none is ever stored.
record Kernels(Target target) {
  /** How many units make an adaptive step's error of 1. */
  static final int ERROR_UNITS = 1_000_000;

  /** Kernels know each constant of these by its name, as its ordinal. */
  private static final List<Enum<?>[]> NAMED =
      List.of(
          Scalars.values(),
          Solver.Stage.values(),
          Product.Mode.values(),
          Krylov.values(),
          Verdict.values());

  private static final Map<List<Object>, Kernel> LOADED = new ConcurrentHashMap<>();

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

  /** How many lanes take neighbouring entries. */
  int stride() {
    return target.sequential() ? 1 : 32;
  }

  private int span() {
    return target.sequential() ? 1024 : 32;
  }

  Kernel get(String name) {
    return LOADED.computeIfAbsent(List.of(name, target), unknown -> load(name));
  }

  private Kernel load(String name) {
    Kernel kernel =
        Kernel.resource(Kernels.class, "tiles.kernel", name + ".kernel")
            .withPrecision(target.real())
            .withoutChecks()
            .withConstants(Map.of("STRIDE", stride(), "SPAN", span(), "ERROR_UNITS", ERROR_UNITS))
            .withConstants(Status.SLOTS);
    Map<String, Integer> ordinals = new HashMap<>();
    NAMED.stream()
        .flatMap(Arrays::stream)
        .forEach(each -> ordinals.put(each.name(), each.ordinal()));
    return kernel.withConstants(ordinals);
  }
}
