package io.kernelflux.testkit;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Lets work through freely, by count or not at all. Thread-safe. */
final class Gate {
  /** The name of each piece of held work, by what tries it again. */
  private final Map<Runnable, String> held = new LinkedHashMap<>();

  private CompletableFuture<String> nextHeld = new CompletableFuture<>();
  private boolean open = true;
  private long permits;

  synchronized void shut() {
    open = false;
    permits = 0;
  }

  void allow(int count) {
    retryAfter(
        () -> {
          open = false;
          permits += count;
        });
  }

  void open() {
    retryAfter(
        () -> {
          open = true;
          permits = 0;
        });
  }

  /** Whether the work may go now. If not, {@code retry} runs when that may have changed. */
  synchronized boolean tryPass(String name, Runnable retry) {
    if (open) {
      return true;
    }
    if (permits > 0) {
      permits--;
      return true;
    }
    held.put(retry, name);
    CompletableFuture<String> awaited = nextHeld;
    nextHeld = new CompletableFuture<>();
    awaited.complete(name);
    return false;
  }

  /** Blocks until the work may go. */
  void pass(String name) {
    Semaphore changed = new Semaphore(0);
    while (!tryPass(name, changed::release)) {
      changed.acquireUninterruptibly();
    }
  }

  Mono<String> firstHeld() {
    // Work arrives on the device thread, where a test's own code must not run.
    return Mono.fromFuture(this::heldNowOrNext, true).publishOn(Schedulers.boundedElastic());
  }

  private synchronized CompletableFuture<String> heldNowOrNext() {
    return held.values().stream()
        .findFirst()
        .map(CompletableFuture::completedFuture)
        .orElse(nextHeld);
  }

  /** The retries take their streams' locks, so they run outside this one. */
  private void retryAfter(Runnable change) {
    List<Runnable> retries;
    synchronized (this) {
      change.run();
      retries = List.copyOf(held.keySet());
      held.clear();
    }
    retries.forEach(Runnable::run);
  }
}
