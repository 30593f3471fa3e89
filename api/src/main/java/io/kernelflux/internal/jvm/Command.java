package io.kernelflux.internal.jvm;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicIntegerArray;

/** One entry of a stream, in parts that different threads may run at once. */
final class Command {
  static final int NONE_LEFT = -1;

  /** What runs a part. */
  interface Body {
    /** Answers false if it has left the rest of the part for later. */
    boolean run(int part);
  }

  private final Body body;
  private final AtomicIntegerArray claimed;
  private final AtomicInteger unfinished;

  Command(int parts, Body body) {
    this.body = body;
    this.claimed = new AtomicIntegerArray(parts);
    this.unfinished = new AtomicInteger(parts);
  }

  int parts() {
    return claimed.length();
  }

  /**
   * Takes a part that nobody has. Each thread looks in its own region first, so that it meets the
   * same data in launch after launch and finds it in its cache.
   */
  int claim(int thread, int threads) {
    int parts = parts();
    int home = (int) ((long) thread * parts / threads);
    for (int i = 0; i < parts; i++) {
      int part = home + i < parts ? home + i : home + i - parts;
      if (claimed.get(part) == 0 && claimed.compareAndSet(part, 0, 1)) {
        return part;
      }
    }
    return NONE_LEFT;
  }

  boolean hasUnclaimedPart() {
    for (int part = 0; part < parts(); part++) {
      if (claimed.get(part) == 0) {
        return true;
      }
    }
    return false;
  }

  boolean run(int part) {
    return body.run(part);
  }

  /** Lets any thread claim an unfinished part again. */
  void putBack(int part) {
    claimed.set(part, 0);
  }

  /** Counts a part as finished, and says whether it was the last. */
  boolean finishPart() {
    return unfinished.decrementAndGet() == 0;
  }
}
