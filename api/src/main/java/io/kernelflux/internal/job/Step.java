package io.kernelflux.internal.job;

import io.kernelflux.internal.stream.Submission;
import java.util.concurrent.CompletableFuture;

/** One recorded step of a job. */
@FunctionalInterface
interface Step {
  /** Ends when all of the step is enqueued, so that the next may be. */
  CompletableFuture<Void> enqueue(Submission submission);
}
