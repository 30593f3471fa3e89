package io.kernelflux.internal.threads;

import java.util.Collection;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Idioms for futures without a value. */
public final class Futures {
  public static final CompletableFuture<Void> DONE = CompletableFuture.completedFuture(null);

  private Futures() {}

  public static CompletableFuture<Void> all(Collection<? extends CompletableFuture<?>> futures) {
    return futures.isEmpty()
        ? DONE
        : CompletableFuture.allOf(futures.toArray(new CompletableFuture<?>[0]));
  }

  /** The future of {@code action}, which fails if the action throws. */
  public static CompletableFuture<Void> attempt(Supplier<CompletableFuture<Void>> action) {
    try {
      return action.get();
    } catch (Throwable failure) {
      return CompletableFuture.failedFuture(failure);
    }
  }

  /** Like {@code thenCompose}, but work that never has to wait makes no futures. */
  public static CompletableFuture<Void> after(
      CompletableFuture<Void> first, Supplier<CompletableFuture<Void>> next) {
    return first.isDone() && !first.isCompletedExceptionally()
        ? attempt(next)
        : first.thenCompose(ended -> next.get());
  }

  /** Runs {@code action} with the future's own failure, or null, once it has ended. */
  public static void whenEnded(CompletableFuture<?> future, Consumer<@Nullable Throwable> action) {
    if (future == DONE) {
      runReporting(action, null);
    } else {
      CompletableFuture<?> unused =
          future.handle((value, failure) -> runReporting(action, failure));
    }
  }

  public static void end(CompletableFuture<Void> future, @Nullable Throwable failure) {
    if (failure == null) {
      future.complete(null);
    } else {
      future.completeExceptionally(failure);
    }
  }

  public static Throwable cause(Throwable failure) {
    Throwable cause = failure.getCause();
    return failure instanceof CompletionException && cause != null ? cause : failure;
  }

  /** Hands whatever the action throws to the thread's handler. */
  public static @Nullable Void runReporting(
      Consumer<@Nullable Throwable> action, @Nullable Throwable failure) {
    try {
      action.accept(failure == null ? null : cause(failure));
    } catch (Throwable bug) {
      Tasks.report(cause(bug));
    }
    return null;
  }
}
