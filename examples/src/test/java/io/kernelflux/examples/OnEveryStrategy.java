package io.kernelflux.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import io.kernelflux.Device;
import io.kernelflux.DeviceUnavailableException;
import io.kernelflux.Devices;
import io.kernelflux.LoopStrategy;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicContainer;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.DynamicTest;

/** Makes a test of a check for each strategy of the JVM device and of OpenCL. */
final class OnEveryStrategy {
  private OnEveryStrategy() {}

  static Stream<DynamicNode> check(BiConsumer<Device, LoopStrategy> check) {
    return Stream.of("jvm", "opencl").map(id -> on(id, check));
  }

  private static DynamicNode on(String id, BiConsumer<Device, LoopStrategy> check) {
    Device device;
    try {
      device = Devices.open(id).block();
    } catch (DeviceUnavailableException absent) {
      if (System.getenv().getOrDefault("KERNELFLUX_REQUIRE", "").contains(id)) {
        throw absent;
      }
      return DynamicTest.dynamicTest(id, () -> abort(absent.getMessage()));
    }
    Stream<DynamicTest> tests =
        DynamicTest.stream(
            device.info().strategies().stream(),
            LoopStrategy::name,
            strategy -> {
              check.accept(device, strategy);
              assertThat(device.memory().used()).isZero();
            });
    return DynamicContainer.dynamicContainer(id, tests.onClose(() -> device.close().block()));
  }
}
