package io.kernelflux.internal.threads;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Executor;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.FluxSink;
import reactor.core.publisher.MonoSink;

/**
 * Carries one operation's signals off the device thread: one at a time, progress before the end,
 * and only the latest progress. Users' code runs here and nowhere nearer the device. Thread-safe.
 */
public final class Mailbox<T> {
  private static final int MAX_BLOCKED_SUBSCRIBERS = 1024;
  public static final Executor SIGNALS =
      new ElasticPool("kernelflux-signal", MAX_BLOCKED_SUBSCRIBERS);

  private final Consumer<@Nullable T> onResult;
  private final Consumer<Throwable> onError;
  private final Origin origin;
  private Runnable cancel = () -> {};
  // Guarded by this. The newest signal of each observer, oldest observer first, and then the end.
  private Map<Consumer<int[]>, Runnable> progress = Map.of();
  private volatile @Nullable Runnable last;
  private boolean delivering;

  // Only while delivering.
  private @Nullable Throwable observerFailure;

  Mailbox(Consumer<@Nullable T> onResult, Consumer<Throwable> onError, Origin origin) {
    this.origin = origin;
    this.onResult = onResult;
    this.onError = onError;
  }

  public static <T> Mailbox<T> of(MonoSink<T> sink) {
    return new Mailbox<>(sink::success, sink::error, Origin.of(sink.contextView(), sink));
  }

  public static <T> Mailbox<T> of(FluxSink<T> sink, Consumer<T> beforeResult) {
    return new Mailbox<>(
        result -> {
          if (result != null) {
            beforeResult.accept(result);
            sink.next(result);
          }
          sink.complete();
        },
        sink::error,
        Origin.of(sink.contextView(), sink));
  }

  public Origin origin() {
    return origin;
  }

  /** Sets what stops the operation and frees what it made. Call it before the operation begins. */
  public void onFailure(Runnable stop) {
    cancel = stop;
  }

  /** Replaces the observer's undelivered progress, if any. If it throws, the operation fails. */
  public void progress(Consumer<int[]> observer, int[] contents) {
    post(
        observer,
        () -> {
          try {
            if (observerFailure == null) {
              observer.accept(contents);
            }
          } catch (Throwable failure) {
            observerFailure = failure;
            cancel.run();
          }
        });
  }

  /** Signals the result; or, if there is none after all, stops the operation and signals why. */
  public void succeed(Supplier<? extends T> result) {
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
            cancel.run();
            signalError(failure);
            return;
          }
          onResult.accept(value);
        });
  }

  /** Ends with this error, or with no value. An observer's failure takes the error's place. */
  public void end(@Nullable Throwable failure) {
    post(null, failure == null ? () -> onResult.accept(null) : () -> signalError(failure));
  }

  /** Keeps the signals from the signalling threads, until {@link #collect}. */
  public synchronized void hold() {
    delivering = true;
  }

  /** Whether the end is waiting to be signalled. */
  public boolean holdsEnd() {
    return last != null;
  }

  /** Signals on this thread if the operation has ended, and else leaves that to the others. */
  public void collect() {
    if (holdsEnd()) {
      deliver();
    } else if (keepDelivering()) {
      SIGNALS.execute(this::deliver);
    }
  }

  private synchronized boolean keepDelivering() {
    delivering = last != null || !progress.isEmpty();
    return delivering;
  }

  private void signalError(Throwable failure) {
    onError.accept(Workers.signallable(observerFailure != null ? observerFailure : failure));
  }

  private void post(@Nullable Consumer<int[]> observer, Runnable signal) {
    synchronized (this) {
      if (observer == null) {
        last = signal;
      } else {
        progress = progress.isEmpty() ? new LinkedHashMap<>(2) : progress;
        progress.put(observer, signal);
      }
      if (delivering) {
        return;
      }
      delivering = true;
    }
    SIGNALS.execute(this::deliver);
  }

  private void deliver() {
    for (Runnable signal = next(); signal != null; signal = next()) {
      Callback.run(origin.context(), origin.callers(), signal);
    }
  }

  private synchronized @Nullable Runnable next() {
    if (!progress.isEmpty()) {
      return progress.remove(progress.keySet().iterator().next());
    }
    Runnable signal = last;
    last = null;
    delivering = signal != null;
    return signal;
  }
}
