package io.kernelflux.dec.internal.compile;

import java.util.Map;

/** The slots of the small buffer in which kernels tell the host of trouble. */
public final class Status {
  /** Counts up with each time step, by the number of tags that a step has. */
  public static final int CLOCK = 0;

  /** The earliest clock plus tag at which a value was NaN or infinite, or else {@link #NEVER}. */
  public static final int FIRST_NAN = 1;

  /** Names the method of the first solve that failed, and is 0 while none has. */
  public static final int FAILED_METHOD = 2;

  public static final int FAILED_CLOCK = 3;
  public static final int FAILED_ITERATIONS = 4;

  /** The power of ten of that solve's relative residual. */
  public static final int FAILED_RESIDUAL = 5;

  /** The earliest clock at which a Poisson problem had no solution, or else {@link #NEVER}. */
  public static final int FIRST_IMBALANCE = 6;

  /** The mean of such a problem's source, in percent of its mean magnitude. */
  public static final int IMBALANCE = 7;

  /** How many solves have converged. */
  public static final int SOLVED = 8;

  /** From here on, the largest error of an adaptive step in each field. */
  public static final int ERRORS = 9;

  public static final int NEVER = Integer.MAX_VALUE;

  /** The slots, as a kernel's constants. */
  public static final Map<String, Integer> SLOTS =
      Map.of(
          "CLOCK", CLOCK,
          "FAILED_METHOD", FAILED_METHOD,
          "FAILED_CLOCK", FAILED_CLOCK,
          "FAILED_ITERATIONS", FAILED_ITERATIONS,
          "FAILED_RESIDUAL", FAILED_RESIDUAL,
          "IMBALANCE", IMBALANCE,
          "SOLVED", SOLVED,
          "ERRORS", ERRORS);

  private Status() {}

  /** The contents before anything has gone wrong. */
  public static int[] clean(int fields) {
    int[] status = new int[ERRORS + fields];
    status[FIRST_NAN] = NEVER;
    status[FIRST_IMBALANCE] = NEVER;
    return status;
  }
}
