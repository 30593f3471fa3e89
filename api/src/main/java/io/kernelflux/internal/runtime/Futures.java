package io.kernelflux.internal.runtime;

import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Idioms for futures without a value. */
final class Futures {
  static final CompletableFuture<Void> DONE = CompletableFuture.completedFuture(null);

  private Futures() {}

  static CompletableFuture<Void> all(Collection<? extends CompletableFuture<?>> futures) {
    return futures.isEmpty()
        ? DONE
        : CompletableFuture.allOf(futures.toArray(new CompletableFuture<?>[0]));
  }

  /** The future of {@code action}, which fails if the action throws. */
  static CompletableFuture<Void> attempt(Supplier<CompletableFuture<Void>> action) {
    return DONE.thenCompose(ready -> action.get());
  }

  /** Runs {@code action} with the future's own failure, or null, once it has ended. */
  static void whenEnded(CompletableFuture<?> future, Consumer<@Nullable Throwable> action) {
    CompletableFuture<?> unused =
        future
            .handle((value, failure) -> failure)
            .thenAccept(failure -> action.accept(failure == null ? null : cause(failure)))
            .exceptionally(Futures::reportBug);
  }

  static void end(CompletableFuture<Void> future, @Nullable Throwable failure) {
    if (failure == null) {
      future.complete(null);
    } else {
      future.completeExceptionally(failure);
    }
  }

  static Throwable cause(Throwable failure) {
    Throwable cause = failure.getCause();
    return failure instanceof CompletionException && cause != null ? cause : failure;
  }

  private static @Nullable Void reportBug(Throwable bug) {
    Thread thread = Thread.currentThread();
    thread.getUncaughtExceptionHandler().uncaughtException(thread, cause(bug));
    return null;
  }
}
