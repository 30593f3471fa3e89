package io.kernelflux.tensor;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.CoreSubscriber;
import reactor.core.publisher.Mono;

/**
 * Like {@link Mono#defer}, but {@link #block()} is that of the job itself. A thread that blocks
 * there sees the job's end without being woken, which saves a tenth of a millisecond.
 */
final class DeferredJob<T> extends Mono<T> {
  private final Supplier<Mono<T>> job;

  DeferredJob(Supplier<Mono<T>> job) {
    this.job = job;
  }

  @Override
  public void subscribe(CoreSubscriber<? super T> actual) {
    Mono.defer(job).subscribe(actual);
  }

  @Override
  public @Nullable T block() {
    return job.get().block();
  }
}
