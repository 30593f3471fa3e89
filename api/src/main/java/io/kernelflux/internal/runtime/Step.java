package io.kernelflux.internal.runtime;

import java.util.concurrent.CompletableFuture;

/** One recorded step of a job. */
@FunctionalInterface
interface Step {
  /** Ends when all of the step is enqueued, so that the next may be. */
  CompletableFuture<Void> enqueue(Submission submission);
}
