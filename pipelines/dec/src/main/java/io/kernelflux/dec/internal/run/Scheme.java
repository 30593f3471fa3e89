package io.kernelflux.dec.internal.run;

import java.util.List;

/**
 * The coefficients of an explicit Runge-Kutta method. Stage s finds slope s at the state that the
 * stage before it left, and leaves the step's first state plus dt times a combination of the slopes
 * so far.
 *
 * @param times for each stage, the time of its slope as a share of the step
 * @param combinations for each stage, the coefficients of that combination
 * @param solutionStage the stage that leaves the step's result. In a pair, one more follows: its
 *     slope is the next step's first, and it leaves the result of lower order
 */
record Scheme(List<Double> times, List<List<Double>> combinations, int solutionStage) {
  static final Scheme EULER = new Scheme(List.of(0.0), List.of(List.of(1.0)), 0);

  static final Scheme RK4 =
      new Scheme(
          List.of(0.0, 0.5, 0.5, 1.0),
          List.of(
              List.of(0.5),
              List.of(0.0, 0.5),
              List.of(0.0, 0.0, 1.0),
              List.of(1 / 6.0, 1 / 3.0, 1 / 3.0, 1 / 6.0)),
          3);

  static final Scheme BOGACKI_SHAMPINE =
      new Scheme(
          List.of(0.0, 0.5, 0.75, 1.0),
          List.of(
              List.of(0.5),
              List.of(0.0, 0.75),
              List.of(2 / 9.0, 1 / 3.0, 4 / 9.0),
              List.of(7 / 24.0, 1 / 4.0, 1 / 3.0, 1 / 8.0)),
          2);

  int stages() {
    return combinations.size();
  }

  boolean isPair() {
    return solutionStage < stages() - 1;
  }
}
