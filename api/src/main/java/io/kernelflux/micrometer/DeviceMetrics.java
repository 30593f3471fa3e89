package io.kernelflux.micrometer;

import io.kernelflux.Device;
import io.kernelflux.DeviceStatistics;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.FunctionTimer;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.binder.BaseUnits;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.concurrent.TimeUnit;
import java.util.function.ToDoubleFunction;

/**
 * A device's {@linkplain Device#statistics() statistics} and {@linkplain Device#memory() memory} as
 * meters named {@code kernelflux.*}, with its id as the tag {@code device}. Reading them takes no
 * lease and never waits for the device, and they do not keep it from being collected.
 *
 * <pre>{@code
 * new DeviceMetrics(device).bindTo(registry);
 * }</pre>
 */
public final class DeviceMetrics implements MeterBinder {
  private final Device device;
  private final Tags tags;

  public DeviceMetrics(Device device) {
    this(device, Tags.empty());
  }

  /** Adds tags. Two open devices with one id need them, or a registry shows only the first. */
  public DeviceMetrics(Device device, Iterable<Tag> tags) {
    this.device = device;
    this.tags = Tags.of("device", device.info().id()).and(tags);
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    bindWork(registry);
    bindTransfers(registry, "upload", DeviceStatistics::bytesUploaded);
    bindTransfers(registry, "download", DeviceStatistics::bytesDownloaded);
    bindCache(registry, "kernel", "hit", DeviceStatistics::kernelCacheHits);
    bindCache(registry, "kernel", "miss", DeviceStatistics::kernelCacheMisses);
    bindCache(registry, "constant", "hit", DeviceStatistics::constantCacheHits);
    bindCache(registry, "constant", "miss", DeviceStatistics::constantCacheMisses);
    bindMemory(registry, "used", "Memory in use or reserved", d -> d.memory().used());
    bindMemory(registry, "peak", "The most memory ever in use", d -> d.memory().peak());
    bindMemory(registry, "pooled", "Free memory kept for reuse", d -> d.memory().pooled());
    bindMemory(registry, "cached", "Copies of constant arrays", d -> d.memory().cached());
    bindMemory(registry, "limit", "The most memory allowed", d -> d.info().memoryBytes());
  }

  private void bindWork(MeterRegistry registry) {
    DeviceStatistics statistics = device.statistics();
    FunctionCounter.builder("kernelflux.launches", statistics, DeviceStatistics::launches)
        .description("Kernels enqueued")
        .tags(tags)
        .register(registry);
    Gauge.builder("kernelflux.queue.depth", statistics, DeviceStatistics::queueDepth)
        .description("Jobs that are waiting or running")
        .tags(tags)
        .register(registry);
    FunctionTimer.builder(
            "kernelflux.lease.waits",
            statistics,
            DeviceStatistics::leaseWaits,
            counters -> counters.leaseWaitTime().toNanos(),
            TimeUnit.NANOSECONDS)
        .description("Waits for a buffer that other work held")
        .tags(tags)
        .register(registry);
  }

  private void bindTransfers(
      MeterRegistry registry, String direction, ToDoubleFunction<DeviceStatistics> bytes) {
    FunctionCounter.builder("kernelflux.transferred", device.statistics(), bytes)
        .description("Data copied between the host and the device")
        .baseUnit(BaseUnits.BYTES)
        .tags(tags.and("direction", direction))
        .register(registry);
  }

  private void bindCache(
      MeterRegistry registry,
      String kind,
      String result,
      ToDoubleFunction<DeviceStatistics> count) {
    FunctionCounter.builder("kernelflux." + kind + ".cache.gets", device.statistics(), count)
        .description("Times that a job looked for a " + kind + " on the device")
        .tags(tags.and("result", result))
        .register(registry);
  }

  private void bindMemory(
      MeterRegistry registry, String name, String description, ToDoubleFunction<Device> bytes) {
    Gauge.builder("kernelflux.memory." + name, device, bytes)
        .description(description)
        .baseUnit(BaseUnits.BYTES)
        .tags(tags)
        .register(registry);
  }
}
