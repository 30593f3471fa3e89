package io.kernelflux;

import io.kernelflux.internal.kernel.Defined;
import io.kernelflux.internal.kernel.Definitions;
import io.kernelflux.internal.kernel.LaunchDefinition;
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
public final class Loop extends Defined<LoopDefinition> {
  private Loop(LoopDefinition definition) {
    super(definition);
  }

  /** A loop that ends at {@code STOP} or after this many iterations. */
  public static Loop upTo(int iterations, Launch... phases) {
    if (iterations < 0) {
      throw new IllegalArgumentException("A loop cannot run " + iterations + " iterations.");
    }
    if (phases.length == 0) {
      throw new IllegalArgumentException("A loop needs at least one phase.");
    }
    return new Loop(
        new LoopDefinition(iterations, List.of(), defined(phases), List.of(), LoopStrategy.AUTO));
  }

  /** Sets the launches that come before the first iteration. */
  public Loop withPrologue(Launch... launches) {
    return with(defined(launches), definition.epilogue(), definition.strategy());
  }

  /** Sets the launches that come after the last iteration. */
  public Loop withEpilogue(Launch... launches) {
    return with(definition.prologue(), defined(launches), definition.strategy());
  }

  /**
   * Sets the strategy, {@code AUTO} unless set. On a device that lacks it, running the loop is an
   * {@link IllegalArgumentException} that lists those it has.
   */
  public Loop withStrategy(LoopStrategy strategy) {
    return with(definition.prologue(), definition.epilogue(), strategy);
  }

  private Loop with(
      List<LaunchDefinition> prologue, List<LaunchDefinition> epilogue, LoopStrategy strategy) {
    return new Loop(
        new LoopDefinition(definition.bound(), prologue, definition.phases(), epilogue, strategy));
  }

  private static List<LaunchDefinition> defined(Launch... launches) {
    return Definitions.ofAll(List.of(launches));
  }

  /** How a loop ended, which can be had once its job has finished. */
  public interface Outcome extends Supplier<Integer> {
    /** How many iterations ran. */
    @Override
    Integer get();

    /** Whether a phase said {@code STOP}, be it in the last iteration that the bound allows. */
    boolean stopped();
  }
}
