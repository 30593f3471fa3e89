package io.kernelflux.internal.runtime;

import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;
import reactor.util.Loggers;

/**
 * Frees buffers that were collected without being closed, as when an operator drops one. A handle
 * is too small to bring on a collection, so a device that lacks memory asks for one.
 */
final class Forgotten {
  static final Cleaner CLEANER = Cleaner.create();

  /** Searches that find nothing take no more than about a tenth of the time. */
  private static final int REST_OVER_SEARCH = 10;

  private final Engine engine;
  private @Nullable CompletableFuture<Void> search;
  private long lastSearch = System.nanoTime();
  private long restUntil = lastSearch;
  private long reclaimed;
  private boolean warned;

  Forgotten(Engine engine) {
    this.engine = engine;
  }

  /** Safe on any thread. */
  void watch(Buffer<?> buffer) {
    Allocation allocation = buffer.allocation;
    allocation.handle = new PhantomReference<>(buffer, null);
    CLEANER.register(
        buffer,
        () -> {
          if (!allocation.closing) {
            engine.thread.offer(() -> reclaim(allocation));
          }
        });
  }

  boolean isSearchCheap(long now) {
    return now - restUntil >= 0;
  }

  boolean hasSearchedSince(long time) {
    return lastSearch - time > 0;
  }

  /** Collects garbage, off the device thread, and ends when the lost buffers are freed. */
  CompletableFuture<Void> search() {
    if (search == null) {
      CompletableFuture<Void> collected = new CompletableFuture<>();
      long start = System.nanoTime();
      long before = reclaimed;
      Mailbox.SIGNALS.execute(
          () -> {
            System.gc();
            engine.thread.offer(() -> collected.complete(null));
          });
      search = collected.thenRun(() -> endSearch(start, before));
    }
    return search;
  }

  private void endSearch(long start, long reclaimedBefore) {
    search = null;
    for (Allocation allocation : engine.outermost.allocations()) {
      if (allocation.handle != null && allocation.handle.refersTo(null)) {
        reclaim(allocation);
      }
    }
    long now = System.nanoTime();
    lastSearch = start;
    restUntil = reclaimed > reclaimedBefore ? now : now + REST_OVER_SEARCH * (now - start);
  }

  /** No job is using it, since a job keeps its buffers reachable. */
  private void reclaim(Allocation allocation) {
    if (allocation.memory == null) {
      return;
    }
    reclaimed++;
    if (!warned && !allocation.closing && allocation.owner == engine.outermost) {
      warned = true;
      Loggers.getLogger(Forgotten.class)
          .warn(
              "A {} on device \"{}\" was never closed. Close it, allocate it in Device.using, or"
                  + " close dropped ones in doOnDiscard. Others will be freed without a warning.",
              allocation,
              engine.info.id());
    }
    // From inside the section that made it, which would otherwise keep it to the end.
    CompletableFuture<Void> unused = engine.close(allocation, Nesting.inside(allocation.bornIn));
  }
}
