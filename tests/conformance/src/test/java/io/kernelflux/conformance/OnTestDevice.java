package io.kernelflux.conformance;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.conformance.Waits.await;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceOptions;
import io.kernelflux.testkit.TestDevice;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.ExtendWith;
import reactor.core.publisher.Mono;

/** Tests of orders and faults that real hardware will not produce on cue. */
@ExtendWith(Watchdog.class)
abstract class OnTestDevice {
  static final int MEMORY = 1 << 20;

  final TestDevice kit = TestDevice.open(DeviceOptions.defaults().withMemoryLimit(MEMORY));
  final Device device = kit.device();

  private final List<Mono<Void>> closings = new ArrayList<>();

  /** A buffer that is closed after the test. */
  DeviceBuffer<int[]> ints(int... values) {
    DeviceBuffer<int[]> buffer = await(device.upload(INT, values));
    closings.add(buffer.close());
    return buffer;
  }

  /** Subscribes, and returns once a launch of the operation is held. */
  <T> CompletableFuture<T> held(Mono<T> operation) {
    kit.holdLaunches();
    CompletableFuture<T> outcome = operation.toFuture();
    await(kit.heldLaunch());
    return outcome;
  }

  @AfterEach
  void nothingLeakedAndEachHandleCameBackOnce() {
    Mono.when(closings).subscribe();
    kit.close();
  }
}
