package io.kernelflux;

import io.kernelflux.internal.kernel.LoopDefinition;
import java.util.List;
import java.util.function.Supplier;

/**
 * An iterative procedure that runs on a device under one lease. Immutable.
 *
 * <p>An iteration runs each phase in turn. A phase knows its {@code ITERATION}, and may say {@code
 * STOP}: that iteration then runs to its end and is the last. Once the prologue has run, so does
 * the epilogue, also after a cancel.
 */
public interface Loop {
  /** A loop that ends at {@code STOP} or after this many iterations. */
  static Loop upTo(int iterations, Launch... phases) {
    return new LoopDefinition(iterations, List.of(phases));
  }

  /** Sets the launches that come before the first iteration. */
  Loop withPrologue(Launch... launches);

  /** Sets the launches that come after the last iteration. */
  Loop withEpilogue(Launch... launches);

  /**
   * Sets the strategy, {@code AUTO} unless set. On a device that lacks it, running the loop is an
   * {@link IllegalArgumentException} that lists those it has.
   */
  Loop withStrategy(LoopStrategy strategy);

  /** How a loop ended, which can be had once its job has finished. */
  interface Outcome extends Supplier<Integer> {
    /** How many iterations ran. */
    @Override
    Integer get();

    /** Whether a phase said {@code STOP}, be it in the last iteration that the bound allows. */
    boolean stopped();
  }
}
