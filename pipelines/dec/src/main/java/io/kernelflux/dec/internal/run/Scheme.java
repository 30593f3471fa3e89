package io.kernelflux.dec.internal.run;

import io.kernelflux.dec.Integrator;
import java.util.List;

/**
 * An explicit Runge-Kutta method. Stage s finds slope s at the state that the stage before it left,
 * and leaves the step's first state plus dt times a combination of the slopes so far.
 *
 * @param combinations for each stage, the coefficients of that combination
 * @param solutionStage the stage that leaves the step's result. In a pair, one more follows: its
 *     slope is the next step's first, and it leaves the result of lower order
 */
record Scheme(List<List<Double>> combinations, int solutionStage) {
  static Scheme of(Integrator integrator) {
    return switch (integrator) {
      case EULER -> new Scheme(List.of(List.of(1.0)), 0);
      case RK4 ->
          new Scheme(
              List.of(
                  List.of(0.5),
                  List.of(0.0, 0.5),
                  List.of(0.0, 0.0, 1.0),
                  List.of(1 / 6.0, 1 / 3.0, 1 / 3.0, 1 / 6.0)),
              3);
      case ADAPTIVE ->
          new Scheme(
              List.of(
                  List.of(0.5),
                  List.of(0.0, 0.75),
                  List.of(2 / 9.0, 1 / 3.0, 4 / 9.0),
                  List.of(7 / 24.0, 1 / 4.0, 1 / 3.0, 1 / 8.0)),
              2);
    };
  }

  int stages() {
    return combinations.size();
  }

  /** How many slopes of a step are stored for later stages. */
  int storedSlopes() {
    return stages() == 1 ? 0 : stages();
  }

  boolean isPair() {
    return solutionStage < stages() - 1;
  }
}
