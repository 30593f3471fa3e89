package io.kernelflux.stress;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.stress.Await.result;
import static io.kernelflux.stress.Await.seenBy;
import static io.kernelflux.stress.Kernels.add;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceOptions;
import io.kernelflux.DeviceScope;
import io.kernelflux.testkit.TestDevice;
import java.util.concurrent.CompletableFuture;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.AfterEach;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;

/** A small test device with two buffers. Every test ends with its check for leaks. */
abstract class OnTestDevice {
  static final int CAPACITY = 1 << 20;

  /** No two allocations of this many bytes fit the device together. */
  static final int MOST = CAPACITY * 3 / 4;

  final TestDevice kit = TestDevice.open(DeviceOptions.defaults().withMemoryLimit(CAPACITY));
  final Device device = kit.device();
  final DeviceBuffer<int[]> x = result(device.upload(INT, new int[] {1}));
  final DeviceBuffer<int[]> y = result(device.upload(INT, new int[] {10}));

  @AfterEach
  void closeDevice() {
    try (kit) {
      kit.release();
      result(Mono.when(x.close(), y.close()));
    }
  }

  /** Starts an operation, and returns when its first kernel is held. */
  <T> CompletableFuture<T> running(Mono<T> operation) {
    kit.holdLaunches();
    CompletableFuture<T> started = operation.toFuture();
    result(kit.heldLaunch());
    return started;
  }

  /** Starts an operation, and returns when the device thread has seen it. */
  <T> CompletableFuture<T> queued(Mono<T> operation) {
    CompletableFuture<T> started = operation.toFuture();
    seenBy(device);
    return started;
  }

  /** Starts what {@code around} makes of a body that never ends, and returns once it is inside. */
  Disposable holding(UnaryOperator<Mono<Void>> around) {
    CompletableFuture<Boolean> inside = new CompletableFuture<>();
    Disposable holder =
        around.apply(Mono.<Void>never().doFirst(() -> inside.complete(true))).subscribe();
    result(inside);
    return holder;
  }

  Mono<Void> increase(DeviceBuffer<int[]> buffer, int amount) {
    return device.launch(add(buffer, amount));
  }

  static Mono<Integer> value(DeviceBuffer<int[]> buffer) {
    return buffer.read().map(values -> values[0]);
  }

  static Mono<DeviceBuffer<int[]>> allocateBytes(DeviceScope scope, int bytes) {
    return scope.allocate(INT, bytes / Integer.BYTES);
  }

  /** A job that needs so much memory, and only while its kernel runs. */
  Mono<Void> jobOfBytes(int bytes) {
    return device.execute(job -> job.launch(add(job.scratch(INT, bytes / Integer.BYTES), 0)));
  }
}
