package io.kernelflux.dec.internal.run;

import io.kernelflux.dec.Explanation;
import io.kernelflux.dec.internal.linear.LinearSystem;
import java.util.List;

/** An integrator, compiled for one simulation. Immutable. */
sealed interface Method permits RungeKutta, Leapfrog, Imex {
  List<StagePlan> plans();

  /** What a step solves, besides the solves inside its rates. */
  default List<LinearSystem> systems() {
    return List.of();
  }

  /** The kernels and solves of a step, each once. */
  default List<Explanation.Step> explain() {
    return plans().stream().flatMap(plan -> plan.explain().stream()).toList();
  }

  /** The time at which each stage of a step evaluates rates, as a share of the step. */
  List<Double> times();

  /** How many buffers each field needs besides those of a step's start and end. */
  int spares();

  /** Adds the stages that take every field from its start buffer to its end buffer. */
  void addStep(State state, int parity, Sequence step);
}
