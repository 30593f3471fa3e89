package io.kernelflux.internal.runtime;

import io.kernelflux.internal.threads.Callback;
import io.kernelflux.internal.threads.ElasticPool;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.FluxSink;
import reactor.core.publisher.MonoSink;
import reactor.util.context.ContextView;

/**
 * Carries one operation's signals off the device thread: one at a time, progress before the end,
 * and only the latest progress. Users' code runs here and nowhere nearer the device. Thread-safe.
 */
final class Mailbox<T> {
  private static final int MAX_BLOCKED_SUBSCRIBERS = 1024;
  static final Executor SIGNALS = new ElasticPool("kernelflux-signal", MAX_BLOCKED_SUBSCRIBERS);

  private final Consumer<@Nullable T> onResult;
  private final Consumer<Throwable> onError;
  private final ContextView context;
  private final List<Callback> callers = Callback.current();
  private Runnable onObserverFailure = () -> {};
  // Guarded by this. The newest letter from each observer, oldest observer first, and then the end.
  private @Nullable Map<Consumer<int[]>, Runnable> progress;
  private @Nullable Runnable last;
  private boolean delivering;

  // Only while delivering.
  private @Nullable Throwable observerFailure;

  Mailbox(Consumer<@Nullable T> onResult, Consumer<Throwable> onError, ContextView context) {
    this.context = context;
    this.onResult = onResult;
    this.onError = onError;
  }

  static <T> Mailbox<T> of(MonoSink<T> sink) {
    return new Mailbox<>(sink::success, sink::error, sink.contextView());
  }

  static <T> Mailbox<T> of(FluxSink<T> sink, Consumer<T> beforeResult) {
    return new Mailbox<>(
        result -> {
          if (result != null) {
            beforeResult.accept(result);
            sink.next(result);
          }
          sink.complete();
        },
        sink::error,
        sink.contextView());
  }

  /** Sets what stops the operation. Call it before the operation begins. */
  void onObserverFailure(Runnable stop) {
    onObserverFailure = stop;
  }

  /** Replaces the observer's undelivered progress, if any. If it throws, the operation fails. */
  void progress(Consumer<int[]> observer, int[] contents) {
    post(
        observer,
        () -> {
          try {
            if (observerFailure == null) {
              observer.accept(contents);
            }
          } catch (Throwable failure) {
            observerFailure = failure;
            onObserverFailure.run();
          }
        });
  }

  /** Signals the result; or, if there is none after all, runs {@code discard} and signals why. */
  void succeed(Supplier<? extends T> result, Runnable discard) {
    post(
        null,
        () -> {
          T value;
          try {
            if (observerFailure != null) {
              throw observerFailure;
            }
            value = result.get();
          } catch (Throwable failure) {
            discard.run();
            onError.accept(Workers.signallable(failure));
            return;
          }
          onResult.accept(value);
        });
  }

  /** Ends with this error, or with no value. */
  void end(@Nullable Throwable failure) {
    post(
        null,
        failure == null
            ? () -> onResult.accept(null)
            : () -> onError.accept(Workers.signallable(failure)));
  }

  /** Ends an operation that was stopped: by an observer's failure, or else for this reason. */
  void endStopped(RuntimeException reason) {
    post(
        null,
        () ->
            onError.accept(
                observerFailure == null ? reason : Workers.signallable(observerFailure)));
  }

  private void post(@Nullable Consumer<int[]> observer, Runnable letter) {
    synchronized (this) {
      if (observer == null) {
        last = letter;
      } else {
        progress = progress == null ? new LinkedHashMap<>(2) : progress;
        progress.put(observer, letter);
      }
      if (delivering) {
        return;
      }
      delivering = true;
    }
    SIGNALS.execute(this::deliver);
  }

  private void deliver() {
    for (Runnable letter = next(); letter != null; letter = next()) {
      Callback.run(context, callers, letter);
    }
  }

  private synchronized @Nullable Runnable next() {
    if (progress != null && !progress.isEmpty()) {
      return progress.remove(progress.keySet().iterator().next());
    }
    Runnable letter = last;
    last = null;
    delivering = letter != null;
    return letter;
  }
}
