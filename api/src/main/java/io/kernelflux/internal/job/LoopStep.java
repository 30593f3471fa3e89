package io.kernelflux.internal.job;

import static java.util.Objects.requireNonNull;

import io.kernelflux.Loop;
import io.kernelflux.internal.loop.LoopRun;
import io.kernelflux.internal.stream.Submission;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A loop as a step of a job, and then how it ended. */
final class LoopStep implements Step, Loop.Outcome {
  private final Function<Submission, LoopRun> begin;
  private final Runnable requireFinished;
  private @Nullable LoopRun run;

  LoopStep(Function<Submission, LoopRun> begin, Runnable requireFinished) {
    this.begin = begin;
    this.requireFinished = requireFinished;
  }

  @Override
  public CompletableFuture<Void> enqueue(Submission submission) {
    run = begin.apply(submission);
    return run.enqueue();
  }

  @Override
  public Integer get() {
    return finished().iterations();
  }

  @Override
  public boolean stopped() {
    return finished().stopped();
  }

  private LoopRun finished() {
    requireFinished.run();
    return requireNonNull(run);
  }
}
