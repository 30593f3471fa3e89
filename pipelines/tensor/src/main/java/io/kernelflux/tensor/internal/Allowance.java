package io.kernelflux.tensor.internal;

import io.kernelflux.internal.host.Heap;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;

/**
 * The memory that one piece of planning may take: a third of the heap, since plans are built side
 * by side. Each part asks before it allocates, which is also where a cancel stops it. Thread-safe.
 */
public final class Allowance {
  /** Tables have int subscripts, and double as they grow. */
  private static final long MAX_BYTES = 1L << 32;

  private static final long SHARE_OF_HEAP = Runtime.getRuntime().maxMemory() / 3;

  private final BooleanSupplier cancelled;
  private final AtomicLong taken = new AtomicLong();

  /** For work that nobody can cancel. */
  public Allowance() {
    this(() -> false);
  }

  public Allowance(BooleanSupplier cancelled) {
    this.cancelled = cancelled;
  }

  /**
   * Sets aside the memory for {@code count} things, which a refusal calls by a plural.
   *
   * @param things may have a {@code %s} for the count
   * @throws IllegalArgumentException if there is too little left
   * @throws CancellationException after a cancel
   */
  public void take(double count, int bytesEach, String things) {
    requireNotCancelled();
    long total = taken.addAndGet((long) Math.min(count * bytesEach, 1e18));
    if (total > Math.min(SHARE_OF_HEAP, MAX_BYTES)) {
      throw new IllegalArgumentException(
          "The spaces are too large to plan: %s need "
                  .formatted(things.formatted(Sizes.count(count)))
              + (total > MAX_BYTES
                  ? "more than the 4 GiB that a plan may take. Use fewer legs or sectors."
                  : "at least " + Heap.lackOfRoomFor(3 * total)));
    }
  }

  public void giveBack(double count, int bytesEach) {
    taken.addAndGet(-(long) (count * bytesEach));
  }

  public void requireNotCancelled() {
    if (cancelled.getAsBoolean()) {
      throw new CancellationException("Planning was cancelled.");
    }
  }
}
