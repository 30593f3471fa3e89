package io.kernelflux.internal.runtime;

import static java.util.Objects.requireNonNull;

import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Program;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;

/**
 * The kernels that a device has loaded. Each is compiled once, however many jobs ask at a time, and
 * the least recently used are unloaded when there are too many and no job has them.
 */
final class Programs {
  private static final int MAX_LOADED = 512;

  private record Waiter(List<CompletableFuture<Program>> programs, CompletableFuture<Void> loaded) {
    boolean isReady() {
      return programs.stream().allMatch(CompletableFuture::isDone);
    }
  }

  private final Engine engine;
  private final Map<KernelCode, CompletableFuture<Program>> loaded =
      new LinkedHashMap<>(16, 0.75f, true);

  /** A future wakes its dependents newest first, which would reverse the line for memory. */
  private final List<Waiter> waiters = new ArrayList<>();

  private CompletableFuture<Void> unloading = Futures.DONE;

  Programs(Engine engine) {
    this.engine = engine;
  }

  CompletableFuture<Void> load(Collection<KernelCode> codes) {
    List<CompletableFuture<Program>> pending = new ArrayList<>(0);
    for (KernelCode code : codes) {
      CompletableFuture<Program> program = loaded.get(code);
      if (program == null || program.isCompletedExceptionally()) {
        program = compile(code);
      } else {
        engine.meters.kernelCacheHits.incrementAndGet();
      }
      if (!program.isDone()) {
        pending.add(program);
      }
    }
    if (pending.isEmpty()) {
      return Futures.DONE;
    }
    Waiter waiter = new Waiter(pending, new CompletableFuture<>());
    waiters.add(waiter);
    return waiter.loaded();
  }

  /** A program whose {@link #load} has succeeded, for a job that has not ended. */
  Program get(KernelCode code) {
    return requireNonNull(loaded.get(code)).join();
  }

  /** Unloads all but so many, and ends when the driver has. */
  CompletableFuture<Void> trimTo(int most) {
    Set<KernelCode> inUse = new HashSet<>();
    engine.executions.members().forEach(execution -> inUse.addAll(execution.kernels()));
    List<Program> evicted = new ArrayList<>();
    for (var oldest = loaded.entrySet().iterator(); oldest.hasNext() && loaded.size() > most; ) {
      evictUnlessUsed(oldest, inUse, evicted);
    }
    engine.replays.clear();
    unloading = unloading.thenCompose(ready -> engine.workers.releaseAll(evicted, Program::unload));
    return unloading;
  }

  private static void evictUnlessUsed(
      Iterator<Map.Entry<KernelCode, CompletableFuture<Program>>> entries,
      Set<KernelCode> inUse,
      List<Program> evicted) {
    var entry = entries.next();
    if (entry.getValue().isDone() && !inUse.contains(entry.getKey())) {
      if (!entry.getValue().isCompletedExceptionally()) {
        evicted.add(entry.getValue().join());
      }
      entries.remove();
    }
  }

  private CompletableFuture<Program> compile(KernelCode code) {
    if (loaded.size() >= MAX_LOADED) {
      CompletableFuture<Void> unused = trimTo(MAX_LOADED * 3 / 4);
    }
    engine.meters.kernelCacheMisses.incrementAndGet();
    long start = System.nanoTime();
    CompletableFuture<Program> program = engine.workers.call(() -> engine.driver.compile(code));
    loaded.put(code, program);
    Futures.whenEnded(
        program,
        failure -> {
          wakeWaiters();
          engine.meters.span(Span.Kind.COMPILE, code.entry(), Span.NO_LANE, start);
        });
    return program;
  }

  private void wakeWaiters() {
    List<Waiter> ready = waiters.stream().filter(Waiter::isReady).toList();
    waiters.removeIf(Waiter::isReady);
    for (Waiter waiter : ready) {
      Futures.whenEnded(
          Futures.all(waiter.programs()), failure -> Futures.end(waiter.loaded(), failure));
    }
  }
}
