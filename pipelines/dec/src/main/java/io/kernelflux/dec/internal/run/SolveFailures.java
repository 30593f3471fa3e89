package io.kernelflux.dec.internal.run;

import io.kernelflux.dec.SolverException;
import io.kernelflux.dec.internal.compile.Status;
import io.kernelflux.dec.internal.graph.Op.Solve.Method;
import java.util.function.IntFunction;

/** Words what the status buffer tells of solves that failed. */
final class SolveFailures {
  private SolveFailures() {}

  /**
   * Throws for a failure up to some clock.
   *
   * @param placeAt says when a clock was, beginning with a space, or is empty
   */
  static void requireNone(int[] status, int until, IntFunction<String> placeAt) {
    int imbalanced = status[Status.FIRST_IMBALANCE];
    if (imbalanced != Status.NEVER && imbalanced <= until) {
      throw new SolverException(
          ("poisson(f) has no solution%s: on a piece of the mesh where nothing is fixed, f must have"
                  + " mean 0, but its mean is %s%% of its mean magnitude. Hold some vertices with"
                  + " poisson(f, fixed), or solve poisson(f - mean(f)).")
              .formatted(placeAt.apply(imbalanced), status[Status.IMBALANCE]));
    }
    int method = status[Status.FAILED_METHOD];
    if (method != 0 && status[Status.FAILED_CLOCK] <= until) {
      boolean geometric = method == Method.GEOMETRIC_STAR.code;
      String star = geometric ? "geometric star of a dual 1-form" : "Whitney star of a dual form";
      throw new SolverException(
          "%s did not converge%s: after %d iterations its relative residual is about 1e%d. %s"
              .formatted(
                  method == Method.POISSON.code ? "The Poisson solve" : "The solve for the " + star,
                  placeAt.apply(status[Status.FAILED_CLOCK]),
                  status[Status.FAILED_ITERATIONS],
                  status[Status.FAILED_RESIDUAL],
                  geometric
                      ? "Thin triangles are the usual cause. Use Whitney's star, or allow more"
                          + " iterations or a larger tolerance."
                      : "Allow more iterations or a larger tolerance."));
    }
  }
}
