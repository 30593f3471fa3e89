package io.kernelflux.internal.meter;

import io.kernelflux.DeviceStatistics;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;

/** A device's counters, and whoever listens for its spans. Readable from any thread. */
public final class Meters implements DeviceStatistics {
  public final AtomicLong launches = new AtomicLong();
  public final AtomicLong jobs = new AtomicLong();
  public final AtomicLong leaseWaits = new AtomicLong();
  public final AtomicLong leaseWaitNanos = new AtomicLong();
  public final AtomicLong bytesUploaded = new AtomicLong();
  public final AtomicLong bytesDownloaded = new AtomicLong();
  public final AtomicLong kernelCacheHits = new AtomicLong();
  public final AtomicLong kernelCacheMisses = new AtomicLong();
  public final AtomicLong constantCacheHits = new AtomicLong();
  public final AtomicLong constantCacheMisses = new AtomicLong();
  public final List<Consumer<Span>> listeners = new CopyOnWriteArrayList<>();

  /** Reports something that ends now. */
  public void span(Span.Kind kind, String name, int stream, long startNanos) {
    if (!listeners.isEmpty()) {
      Span span = new Span(kind, name, stream, startNanos, System.nanoTime());
      listeners.forEach(listener -> listener.accept(span));
    }
  }

  @Override
  public long launches() {
    return launches.get();
  }

  @Override
  public int queueDepth() {
    return (int) jobs.get();
  }

  @Override
  public long leaseWaits() {
    return leaseWaits.get();
  }

  @Override
  public Duration leaseWaitTime() {
    return Duration.ofNanos(leaseWaitNanos.get());
  }

  @Override
  public long bytesUploaded() {
    return bytesUploaded.get();
  }

  @Override
  public long bytesDownloaded() {
    return bytesDownloaded.get();
  }

  @Override
  public long kernelCacheHits() {
    return kernelCacheHits.get();
  }

  @Override
  public long kernelCacheMisses() {
    return kernelCacheMisses.get();
  }

  @Override
  public long constantCacheHits() {
    return constantCacheHits.get();
  }

  @Override
  public long constantCacheMisses() {
    return constantCacheMisses.get();
  }
}
