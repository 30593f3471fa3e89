package io.kernelflux.internal.spi;

/**
 * A loop's control buffer, of ints.
 *
 * <p>The stop flag has a slot for even and one for odd iterations, so that no launch reads the slot
 * that it writes. {@code STOP} stores the number of iterations in the next iteration's slot, and
 * whatever is skipped passes it on.
 */
public final class LoopControl {
  /** Added to a phase's last argument, so that one captured graph serves any iterations. */
  public static final int ITERATION_BASE = 2;

  /** Not zero if a chunk that the device drives has failed: {@link #TIMED_OUT} or CUDA's code. */
  public static final int FAILURE = 3;

  public static final int TIMED_OUT = -1;

  // The barrier's state, cleared before each launch.
  public static final int TICKETS = 4;
  public static final int MEMBERS = 5;
  public static final int ARRIVALS = 6;

  public static final int LENGTH = 7;

  private LoopControl() {}

  public static void stop(int[] control, int iteration) {
    control[~iteration & 1] = iteration + 1;
  }

  /** Whether the loop stopped before this iteration, in which case the next is told so too. */
  public static boolean skips(int[] control, int iteration) {
    int stoppedAfter = control[iteration & 1];
    if (stoppedAfter != 0) {
      control[~iteration & 1] = stoppedAfter;
    }
    return stoppedAfter != 0;
  }

  /** How many iterations ran, if one has said {@code STOP}; otherwise zero. */
  public static int stoppedAfter(int[] control) {
    return Math.max(control[0], control[1]);
  }
}
