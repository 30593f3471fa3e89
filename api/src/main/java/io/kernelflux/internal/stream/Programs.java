package io.kernelflux.internal.stream;

import static java.util.Objects.requireNonNull;

import io.kernelflux.internal.kernel.Renderer;
import io.kernelflux.internal.meter.Span;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.threads.Futures;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Predicate;

/**
 * The kernels that a device has loaded. Each is compiled once, however many jobs ask at a time, and
 * the least recently used are unloaded when there are too many and no job has them.
 */
public final class Programs {
  private static final int MAX_LOADED = 512;

  private static final class Entry {
    final CompletableFuture<Program> program;
    int pins;

    Entry(CompletableFuture<Program> program) {
      this.program = program;
    }
  }

  /** One job's kernels, which stay loaded until it releases them. */
  public static final class Pinned {
    private final List<Entry> entries = new ArrayList<>(2);
    private CompletableFuture<Void> loaded = Futures.DONE;

    public CompletableFuture<Void> loaded() {
      return loaded;
    }

    public void release() {
      entries.forEach(entry -> entry.pins--);
    }
  }

  private final Streams streams;
  private final Runnable beforeUnloading;
  private final Map<KernelCode, Entry> entries = new LinkedHashMap<>(16, 0.75f, true);

  /** A future wakes its dependents newest first, which would reverse the line for memory. */
  private final List<Pinned> waiting = new ArrayList<>();

  private CompletableFuture<Void> unloading = Futures.DONE;

  public Programs(Streams streams, Runnable beforeUnloading) {
    this.streams = streams;
    this.beforeUnloading = beforeUnloading;
  }

  public Pinned load(Collection<KernelCode> codes) {
    Pinned pinned = new Pinned();
    boolean allLoaded = true;
    for (KernelCode code : codes) {
      Entry entry = entries.get(code);
      if (entry == null || entry.program.isCompletedExceptionally()) {
        entry = compile(code);
      } else {
        streams.meters.kernelCacheHits.incrementAndGet();
      }
      entry.pins++;
      pinned.entries.add(entry);
      allLoaded &= entry.program.isDone();
    }
    if (!allLoaded) {
      pinned.loaded = new CompletableFuture<>();
      waiting.add(pinned);
    }
    return pinned;
  }

  /** Unloads all but so many, and ends when the driver has. */
  public CompletableFuture<Void> trimTo(int most) {
    List<Program> evicted = new ArrayList<>();
    Iterator<Entry> oldest = entries.values().iterator();
    while (oldest.hasNext() && entries.size() > most) {
      Entry entry = oldest.next();
      if (entry.pins == 0) {
        oldest.remove();
        if (!entry.program.isCompletedExceptionally()) {
          evicted.add(entry.program.join());
        }
      }
    }
    beforeUnloading.run();
    unloading =
        unloading.thenCompose(ready -> streams.workers.releaseAll(evicted, Program::unload));
    return unloading;
  }

  /** A program that has been loaded, and is still pinned. */
  Program get(KernelCode code) {
    return requireNonNull(entries.get(code)).program.join();
  }

  private Entry compile(KernelCode code) {
    if (entries.size() >= MAX_LOADED) {
      CompletableFuture<Void> unused = trimTo(MAX_LOADED * 3 / 4);
    }
    streams.meters.kernelCacheMisses.incrementAndGet();
    long start = System.nanoTime();
    Entry entry = new Entry(streams.workers.call(() -> prepare(code)));
    entries.put(code, entry);
    Futures.whenEnded(
        entry.program,
        failure -> {
          wakeWaiting();
          streams.meters.span(Span.Kind.COMPILE, code.name(), Span.NO_STREAM, start);
        });
    return entry;
  }

  /** Blocking. */
  private Program prepare(KernelCode code) {
    if (Renderer.isChecked(code)) {
      streams.logs().forEach(log -> log.allocate(streams.driver));
    }
    return streams.driver.compile(code);
  }

  private void wakeWaiting() {
    Predicate<Pinned> isReady = job -> job.entries.stream().allMatch(each -> each.program.isDone());
    List<Pinned> ready = waiting.stream().filter(isReady).toList();
    waiting.removeIf(isReady);
    for (Pinned job : ready) {
      Futures.whenEnded(
          Futures.all(job.entries.stream().map(entry -> entry.program).toList()),
          failure -> Futures.end(job.loaded, failure));
    }
  }
}
