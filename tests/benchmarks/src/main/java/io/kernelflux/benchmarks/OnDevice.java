package io.kernelflux.benchmarks;

import static java.util.Objects.requireNonNull;

import io.kernelflux.Device;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Devices;
import java.util.concurrent.TimeUnit;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;
import org.openjdk.jmh.annotations.Warmup;
import reactor.core.publisher.Mono;

/** What the benchmarks share. They sample single calls, so the best and the median both show. */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.SampleTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 3, time = 3)
@Measurement(iterations = 3, time = 2)
@Fork(
    value = 1,
    jvmArgsPrepend = {"--add-modules=jdk.incubator.vector", "-XX:+UseG1GC"})
@SuppressWarnings("NullAway.Init") // JMH sets a state up.
public abstract class OnDevice {
  Device device;

  /** A device's id, or {@code jvm/N} for the JVM device on N threads. */
  abstract String deviceName();

  /** Puts the benchmark's data on the open device. */
  abstract void prepare();

  @Setup
  public void open() {
    String[] parts = deviceName().split("/", 2);
    DeviceOptions all = DeviceOptions.defaults();
    DeviceOptions options = parts.length == 1 ? all : all.withThreads(Integer.parseInt(parts[1]));
    device = await(Devices.open(parts[0], options));
    prepare();
  }

  @TearDown
  public void close() {
    device.close().block();
  }

  static <T> T await(Mono<T> result) {
    return requireNonNull(result.block());
  }
}
