package io.kernelflux.internal.threads;

import java.math.BigDecimal;
import java.time.Duration;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Executor;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;

/**
 * Tells how long nothing has happened on a device. Whether a section or a scope will ever end is up
 * to a user's code, so a standstill is the only sign of some deadlocks. Its timer runs only while
 * something waits.
 */
public final class Standstill {
  private static final long REVIEW_MILLIS = 20;

  /** A line of waiting operations, some of which may have to be failed. */
  public interface Line {
    void review(long now);
  }

  private final Duration limit;
  private final long limitNanos;
  private final Executor deviceThread;
  private final BooleanSupplier atWork;
  private final Set<Line> due = new LinkedHashSet<>();
  private boolean moved;
  private long lastMotion = System.nanoTime();

  /** The device does not stand still while {@code atWork} answers true. */
  public Standstill(Duration limit, Executor deviceThread, BooleanSupplier atWork) {
    this.limit = limit;
    this.limitNanos = TimeUnit.NANOSECONDS.convert(limit);
    this.deviceThread = deviceThread;
    this.atWork = atWork;
  }

  public long limitNanos() {
    return limitNanos;
  }

  /** Memory or a lease has come back. */
  public void noteMotion() {
    moved = true;
  }

  /** How long the device has stood still during a wait that began at {@code start}. */
  public long nanosSince(long start, long now) {
    return Math.min(now - start, now - lastMotion);
  }

  public boolean isOverLimit(long start, long now) {
    return nanosSince(start, now) > limitNanos;
  }

  /** The end of the error for a wait that is over the limit. */
  public String explanation() {
    return "nothing has happened on the device for "
        + inSeconds(limit)
        + ". A block() or subscribe() inside it may be waiting for this operation. If it is only"
        + " slow, raise DeviceOptions.withStandstillLimit.";
  }

  public static String inSeconds(Duration time) {
    return BigDecimal.valueOf(time.toMillis(), 3).stripTrailingZeros().toPlainString() + " s";
  }

  /** Has the line reviewed once, in a moment. */
  public void reviewSoon(Line line) {
    if (due.isEmpty()) {
      // The JDK's timer, since a test's virtual time stops Reactor's.
      CompletableFuture.delayedExecutor(REVIEW_MILLIS, TimeUnit.MILLISECONDS, deviceThread)
          .execute(() -> review(System.nanoTime()));
    }
    due.add(line);
  }

  /** Reviews the lines that are due. */
  public void review(long now) {
    if (atWork.getAsBoolean() || moved) {
      moved = false;
      lastMotion = now;
    }
    List<Line> lines = List.copyOf(due);
    due.clear();
    lines.forEach(line -> line.review(now));
  }
}
