package io.kernelflux.internal.runtime;

import io.kernelflux.Loop;
import java.util.function.Supplier;

/** The one implementation of {@link Loop.Outcome}. Its supplier throws until the job has ended. */
record LoopOutcome(Supplier<LoopStep> finished) implements Loop.Outcome {
  @Override
  public Integer get() {
    return finished.get().iterations();
  }

  @Override
  public boolean stopped() {
    return finished.get().stopped();
  }
}
