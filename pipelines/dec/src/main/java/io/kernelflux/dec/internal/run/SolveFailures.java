package io.kernelflux.dec.internal.run;

import io.kernelflux.dec.SolverException;
import io.kernelflux.dec.internal.compile.Status;
import io.kernelflux.dec.internal.graph.Op.Solve.Method;
import java.util.function.IntFunction;

/** Words what the status buffer tells of solves that failed. */
@SuppressWarnings("EnumOrdinal") // Kernels get the same ordinals, and none is ever stored.
public final class SolveFailures {
  /** What a solver makes of a residual. */
  enum Verdict {
    RUNNING,
    CONVERGED,
    /** It ran out of iterations, or out of the range of doubles. */
    EXHAUSTED,
    /** Starting again from the true residual did not halve it. */
    STALLED,
    /** The matrix is singular, and the right-hand side outside its range. */
    UNSOLVABLE
  }

  private SolveFailures() {}

  /**
   * Throws for a failure up to some clock.
   *
   * @param placeAt says when a clock was, beginning with a space, or is empty
   */
  public static void requireNone(int[] status, int until, IntFunction<String> placeAt) {
    int imbalanced = status[Status.FIRST_IMBALANCE];
    if (imbalanced != Status.NEVER && imbalanced <= until) {
      throw new SolverException(
          ("poisson(f) has no solution%s: on a piece of the mesh where nothing is fixed, f must have"
                  + " mean 0, but its mean is %s%% of its mean magnitude. Hold some vertices with"
                  + " poisson(f, fixed), or solve poisson(f - mean(f)).")
              .formatted(placeAt.apply(imbalanced), status[Status.IMBALANCE]));
    }
    if (status[Status.FAILED_METHOD] != 0 && status[Status.FAILED_CLOCK] <= until) {
      throw failure(status, placeAt.apply(status[Status.FAILED_CLOCK]));
    }
  }

  private static SolverException failure(int[] status, String place) {
    Method method = Method.values()[status[Status.FAILED_METHOD] - 1];
    Verdict verdict = Verdict.values()[status[Status.FAILED_CAUSE]];
    if (verdict == Verdict.UNSOLVABLE && method == Method.EQUATION) {
      return new SolverException(
          ("The equation has no solution%s: its operator is singular, or too nearly so, and cannot"
                  + " give this right-hand side. Fix some values, or change a coefficient.")
              .formatted(place));
    }
    String subject =
        switch (method) {
          case POISSON -> "The Poisson solve";
          case WHITNEY_STAR -> "The solve for the Whitney star of a dual form";
          case GEOMETRIC_STAR -> "The solve for the geometric star of a dual 1-form";
          case EQUATION -> "The solve";
        };
    String advice =
        verdict == Verdict.EXHAUSTED
            ? "Allow more iterations or a larger tolerance."
            : "The matrix is singular, or too nearly so for the precision of doubles.";
    return new SolverException(
        "%s did not converge%s: after %d iterations its relative residual is about 1e%d. %s%s"
            .formatted(
                subject,
                place,
                status[Status.FAILED_ITERATIONS],
                Math.round(status[Status.FAILED_RESIDUAL] / 1000.0),
                advice,
                method == Method.GEOMETRIC_STAR
                    ? " Thin triangles are the usual cause, and Whitney's star the cure."
                    : ""));
  }
}
