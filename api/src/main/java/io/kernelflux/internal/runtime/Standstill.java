package io.kernelflux.internal.runtime;

import static java.util.concurrent.TimeUnit.MILLISECONDS;
import static java.util.concurrent.TimeUnit.NANOSECONDS;

import io.kernelflux.internal.threads.Callback;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;

/**
 * Tells how long nothing has happened on a device. Whether a section or a scope will ever end is up
 * to a user's code, so a standstill is the only sign of some deadlocks. While anything waits for
 * one of those, this has the waits reviewed at short intervals.
 */
final class Standstill {
  private static final long REVIEW_MILLIS = 20;

  /** The user's limit. */
  final long limitNanos;

  private final Engine engine;
  private boolean reviewDue;
  private boolean moved;
  private long lastMotion = System.nanoTime();

  Standstill(Engine engine, Duration limit) {
    this.engine = engine;
    this.limitNanos = NANOSECONDS.convert(limit);
  }

  /** A job has run, or memory or a lease has come back. */
  void noteMotion() {
    moved = true;
  }

  /** How long the device has stood still during a wait that began then. */
  long nanosSince(long start, long now) {
    return Math.min(now - start, now - lastMotion);
  }

  /** The end of the error for a wait that has reached the limit. */
  String explanation() {
    return ("nothing has happened on the device for %s s. A block() or subscribe() inside it may be"
            + " waiting for this operation. If it is only slow, raise"
            + " DeviceOptions.withStandstillLimit.")
        .formatted(NANOSECONDS.toMillis(limitNanos) / 1000.0)
        .replace(".0 s.", " s.");
  }

  void reviewSoon() {
    if (!reviewDue) {
      reviewDue = true;
      // The JDK's timer, since a test's virtual time stops Reactor's.
      Executor inTurn = engine.thread::offer;
      CompletableFuture.delayedExecutor(REVIEW_MILLIS, MILLISECONDS, inTurn).execute(this::review);
    }
  }

  private void review() {
    reviewDue = false;
    long now = System.nanoTime();
    if (moved || isAtWork()) {
      moved = false;
      lastMotion = now;
    }
    engine.leaseWaits.review(now);
    engine.memoryWaits.review(now);
  }

  private boolean isAtWork() {
    return engine.lanes.load() > 0
        || engine.workers.areBusy()
        || Callback.isAnyWorking(context -> Nesting.of(context).holdsAnythingOn(engine));
  }
}
