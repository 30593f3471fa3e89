package io.kernelflux.tensor.internal.plan;

import io.kernelflux.tensor.internal.layout.Legs;
import java.util.List;
import java.util.Locale;

/** What to compute of some operands, apart from factors. A value, and so part of a plan's key. */
public interface Operation {
  /** The kind, as in JSON. */
  default String kind() {
    return getClass().getSimpleName().toLowerCase(Locale.ROOT);
  }

  default int operands() {
    return 1;
  }

  /**
   * The spaces of the result. This is quick, and nothing else need check the operands.
   *
   * @throws IllegalArgumentException if the operation does not suit them
   */
  Legs resultOf(List<Legs> operands);

  /** The launches that compute it. */
  Value plan(List<Value> operands, Planner planner);
}
