package io.kernelflux.internal.stream;

import io.kernelflux.internal.threads.Futures;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * The work that one stream has been given, which no cancel can take back. Jobs wait here, in order,
 * while that is expected to last 10 ms or more. A job of a shape that has not been timed counts as
 * all of that.
 */
final class Backlog {
  static final long LIMIT_NANOS = 10_000_000;

  /** Bounds the harm from a kernel whose time depends on its data. */
  static final int MAX_JOBS = 256;

  /**
   * How long jobs of one shape take. It rises at once and falls by halves, since too low is the
   * worse error.
   */
  static final class Estimate {
    private static final long UNKNOWN = -1;

    private long nanos = UNKNOWN;

    long nanosOr(long ifUnknown) {
      return nanos == UNKNOWN ? ifUnknown : nanos;
    }

    void measured(long taken) {
      nanos = Math.max(taken, (nanos + taken) / 2);
    }
  }

  /** A job, or a chunk of a loop. */
  final class Entry {
    private final @Nullable Estimate estimate;
    private final long nanos;
    private final long start;
    private boolean counted = true;

    private Entry(@Nullable Estimate estimate, long nanos, long start) {
      this.estimate = estimate;
      this.nanos = nanos;
      this.start = start;
      expectedNanos += nanos;
    }

    /** The device has finished it. */
    void end() {
      if (counted) {
        ended.add(this);
        drop();
      }
    }

    /** Stops counting it, and learns nothing from its time. */
    void drop() {
      if (counted) {
        counted = false;
        expectedNanos -= nanos;
      }
    }
  }

  private final Queue<CompletableFuture<Void>> waiting = new ArrayDeque<>();
  private final List<Entry> ended = new ArrayList<>();
  private long expectedNanos;
  private long lastEnd = System.nanoTime();

  /** Ends when more may be added, which the caller does at once. Cancel it to withdraw. */
  CompletableFuture<Void> room() {
    if (waiting.isEmpty() && expectedNanos < LIMIT_NANOS) {
      return Futures.DONE;
    }
    CompletableFuture<Void> room = new CompletableFuture<>();
    waiting.add(room);
    return room;
  }

  Entry addJob(Estimate estimate, long now) {
    long least = LIMIT_NANOS / MAX_JOBS + 1;
    return new Entry(estimate, Math.max(estimate.nanosOr(LIMIT_NANOS), least), now);
  }

  /** Chunks size themselves, and two in flight keep a device busy. So each counts as half. */
  Entry addChunk(long now) {
    return new Entry(null, LIMIT_NANOS / 2, now);
  }

  /** Times the entries that have ended. Those seen to end together share the time as expected. */
  void learn(long now) {
    if (ended.isEmpty()) {
      return;
    }
    long taken = 0;
    double expected = 0;
    for (Entry entry : ended) {
      taken = Math.max(taken, Math.min(now - entry.start, now - lastEnd));
      expected += (double) entry.nanos;
    }
    for (Entry entry : ended) {
      if (entry.estimate != null) {
        entry.estimate.measured((long) (entry.nanos / expected * taken));
      }
    }
    ended.clear();
    lastEnd = now;
  }

  /** Lets through those that there is room for, and says whether there were any. */
  boolean admit() {
    boolean any = false;
    while (!waiting.isEmpty() && expectedNanos < LIMIT_NANOS) {
      any |= waiting.remove().complete(null);
    }
    return any;
  }
}
