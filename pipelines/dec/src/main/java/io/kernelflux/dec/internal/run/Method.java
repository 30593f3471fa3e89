package io.kernelflux.dec.internal.run;

import java.util.List;

/** An integrator, compiled for one simulation. Immutable. */
sealed interface Method permits RungeKutta, Leapfrog {
  List<StagePlan> plans();

  /** The time at which each stage of a step evaluates rates, as a share of the step. */
  List<Double> times();

  /** How many buffers each field needs besides those of a step's start and end. */
  int spares();

  /** Adds the stages that take every field from its start buffer to its end buffer. */
  void addStep(State state, int parity, Sequence step);
}
