package io.kernelflux.micrometer;

import static io.kernelflux.ElementType.INT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.ConstantArray;
import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Devices;
import io.kernelflux.Kernel;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;

class DeviceMetricsTest {
  private static final Kernel BUMP = Kernel.of("KERNEL void bump(INOUT(int) x) { x[INDEX]++; }");

  private final Device device = Devices.jvm(DeviceOptions.defaults().withMemoryLimit(1 << 20));
  private final MeterRegistry registry = new SimpleMeterRegistry();

  @BeforeEach
  void bind() {
    new DeviceMetrics(device).bindTo(registry);
  }

  @AfterEach
  void close() {
    device.close().block();
  }

  @Test
  void metersFollowTheDevice() {
    DeviceBuffer<int[]> x = device.upload(INT, new int[256]).block();
    device.launch(BUMP.over(256).with(x)).repeat(2).then(x.read(0, 10)).block();

    assertThat(value("launches")).isEqualTo(3);
    assertThat(value("transferred", "direction", "upload")).isEqualTo(1024);
    assertThat(value("transferred", "direction", "download")).isEqualTo(40);
    assertThat(value("kernel.cache.gets", "result", "hit")).isEqualTo(2);
    assertThat(value("kernel.cache.gets", "result", "miss")).isEqualTo(1);
    assertThat(value("memory.used")).isEqualTo(1024);

    x.close().block();
    assertThat(value("memory.used")).isZero();
    assertThat(value("memory.peak")).isEqualTo(1024);
    assertThat(value("memory.pooled")).isEqualTo((double) device.memory().pooled());
    assertThat(value("memory.limit")).isEqualTo(1 << 20);
  }

  @Test
  void theCacheOfConstantsShows() {
    Kernel copy = Kernel.of("KERNEL void copy(IN(int) x, OUT(int) y) { y[INDEX] = x[INDEX]; }");
    ConstantArray<int[]> table = ConstantArray.computed(INT, 10, () -> new int[10]);

    device
        .execute(job -> job.launch(copy.over(10).with(table, job.scratch(INT, 10))))
        .repeat(2)
        .blockLast();

    assertThat(value("constant.cache.gets", "result", "hit")).isEqualTo(2);
    assertThat(value("constant.cache.gets", "result", "miss")).isEqualTo(1);
    assertThat(value("memory.cached")).isEqualTo(table.length() * 4);
  }

  @Test
  void aJobThatWaitsForALeaseShows() {
    DeviceBuffer<int[]> x = device.allocate(INT, 1).block();
    Disposable holder = device.exclusively(List.of(x), Mono.never()).subscribe();
    CompletableFuture<int[]> waiter = x.read().toFuture();
    Mono<Double> depth = Mono.fromSupplier(() -> value("queue.depth"));
    assertThat(depth.subscribeOn(device.scheduler()).block()).isEqualTo(1);

    holder.dispose();
    waiter.join();
    var waits = registry.get("kernelflux.lease.waits").functionTimer();
    assertThat(waits.count()).isEqualTo(1);
    assertThat(waits.totalTime(TimeUnit.NANOSECONDS))
        .isCloseTo(device.statistics().leaseWaitTime().toNanos(), within(0.5));
  }

  @Test
  void extraTagsTellDevicesOfOneIdApart() {
    new DeviceMetrics(device, Tags.of("role", "spare")).bindTo(registry);

    assertThat(registry.get("kernelflux.launches").tag("device", "jvm").meters()).hasSize(2);
  }

  private double value(String name, String... tags) {
    var meter = registry.get("kernelflux." + name).tag("device", "jvm").tags(tags).meter();
    return meter.measure().iterator().next().getValue();
  }
}
