package io.kernelflux.dec.internal.compile;

import static java.util.Map.entry;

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

  /** That solve's {@link #RESIDUAL_DIGITS}. */
  public static final int FAILED_RESIDUAL = 5;

  /** The earliest clock at which a Poisson problem had no solution, or else {@link #NEVER}. */
  public static final int FIRST_IMBALANCE = 6;

  /** The mean of such a problem's source, in percent of its mean magnitude. */
  public static final int IMBALANCE = 7;

  /** How many solves have converged. */
  public static final int SOLVED = 8;

  /** Why the first solve that failed did so. */
  public static final int FAILED_CAUSE = 9;

  /** How many iterations the latest solve has taken. */
  public static final int ITERATIONS = 10;

  /** The decimal logarithm of its relative residual, in thousandths. */
  public static final int RESIDUAL_DIGITS = 11;

  /** From here on, the largest error of an adaptive step in each field. */
  public static final int ERRORS = 12;

  public static final int NEVER = Integer.MAX_VALUE;

  /** The slots, as a kernel's constants. */
  public static final Map<String, Integer> SLOTS =
      Map.ofEntries(
          entry("CLOCK", CLOCK),
          entry("FAILED_METHOD", FAILED_METHOD),
          entry("FAILED_CLOCK", FAILED_CLOCK),
          entry("FAILED_CAUSE", FAILED_CAUSE),
          entry("FAILED_ITERATIONS", FAILED_ITERATIONS),
          entry("FAILED_RESIDUAL", FAILED_RESIDUAL),
          entry("IMBALANCE", IMBALANCE),
          entry("SOLVED", SOLVED),
          entry("ITERATIONS", ITERATIONS),
          entry("RESIDUAL_DIGITS", RESIDUAL_DIGITS),
          entry("ERRORS", ERRORS));

  private Status() {}

  /** The contents before anything has gone wrong. */
  public static int[] clean(int fields) {
    int[] status = new int[ERRORS + fields];
    status[FIRST_NAN] = NEVER;
    status[FIRST_IMBALANCE] = NEVER;
    return status;
  }
}
