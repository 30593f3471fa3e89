package io.kernelflux.conformance;

import io.kernelflux.Device;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Devices;
import org.junit.jupiter.api.extension.ExtendWith;
import reactor.core.publisher.Mono;

/**
 * The topics in which groups or jobs take turns, which one thread does in another way than many.
 */
@ExtendWith(Watchdog.class)
class OneThreadJvmConformance extends DeviceFixture
    implements BarrierTests, ClosingTests, KernelTests, LoopTests, SchedulerTests, StabilizerTests {
  @Override
  Mono<Device> open(DeviceOptions options) {
    return Devices.open("jvm", options.withThreads(1));
  }
}
