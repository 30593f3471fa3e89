package io.kernelflux.internal.threads;

import java.util.Locale;
import java.util.concurrent.RejectedExecutionException;

/** Bounds the library's queues, so that a flood of subscriptions fails before the heap does. */
public final class QueueLimit {
  /** As many as a {@code flatMap} inside a {@code flatMap} subscribes by default. */
  private static final int MAX_LENGTH = 65_536;

  private QueueLimit() {}

  /** Refuses one more of {@code what}, if {@code holder} has its most already. */
  public static void requirePlaceBeside(long others, String holder, String what) {
    if (others >= MAX_LENGTH) {
      throw new RejectedExecutionException(
          String.format(
              Locale.ROOT,
              "%s takes at most %,d %s at once. Subscribe fewer at a time, as flatMap does.",
              holder,
              MAX_LENGTH,
              what));
    }
  }
}
