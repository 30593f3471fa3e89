package io.kernelflux.internal.memory;

import static java.util.Objects.requireNonNull;

import io.kernelflux.internal.threads.Mailbox;
import java.lang.ref.Cleaner;
import java.lang.ref.PhantomReference;
import java.lang.ref.Reference;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * Reports handles that were collected while they still stood for device memory, as when an operator
 * drops a buffer. A handle is too small to bring on a collection, so a device that lacks memory
 * asks for one.
 */
public final class Reclaimer {
  private static final Cleaner CLEANER = Cleaner.create();

  /** Searches that find nothing take no more than about a tenth of the time. */
  private static final int REST_OVER_SEARCH = 10;

  private final Executor deviceThread;

  /** What to do about each handle. The cleaner's thread reads it too. */
  private final Map<Reference<Object>, Runnable> watched = new ConcurrentHashMap<>();

  private @Nullable CompletableFuture<Void> search;
  private long lastSearch = System.nanoTime();
  private long restUntil = lastSearch;
  private long reported;

  public Reclaimer(Executor deviceThread) {
    this.deviceThread = deviceThread;
  }

  /**
   * Runs {@code onLost} on the device thread once the handle has been collected.
   *
   * @return what ends the watch
   */
  public Runnable watch(Object handle, Runnable onLost) {
    Reference<Object> reference = new PhantomReference<>(handle, null);
    watched.put(reference, onLost);
    Cleaner.Cleanable cleanable =
        CLEANER.register(
            handle,
            () -> {
              if (watched.containsKey(reference)) {
                deviceThread.execute(() -> report(reference));
              }
            });
    return () -> {
      watched.remove(reference);
      cleanable.clean();
    };
  }

  boolean isSearchCheap(long now) {
    return now - restUntil >= 0;
  }

  boolean hasSearchedSince(long time) {
    return lastSearch - time > 0;
  }

  /** Collects garbage, off the device thread, and ends when the lost handles are reported. */
  CompletableFuture<Void> search() {
    if (search == null) {
      long start = System.nanoTime();
      long before = reported;
      search = new CompletableFuture<>();
      Mailbox.SIGNALS.execute(
          () -> {
            System.gc();
            deviceThread.execute(() -> endSearch(start, before));
          });
    }
    return search;
  }

  private void endSearch(long start, long reportedBefore) {
    // The cleaner's thread may not have come to them yet.
    watched.keySet().stream().filter(each -> each.refersTo(null)).toList().forEach(this::report);
    long now = System.nanoTime();
    lastSearch = start;
    restUntil = reported > reportedBefore ? now : now + REST_OVER_SEARCH * (now - start);
    CompletableFuture<Void> ended = requireNonNull(search);
    search = null;
    ended.complete(null);
  }

  private void report(Reference<Object> lost) {
    Runnable onLost = watched.remove(lost);
    if (onLost != null) {
      reported++;
      onLost.run();
    }
  }
}
