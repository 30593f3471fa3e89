package io.kernelflux;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

/** With no back end on the class path. */
class DevicesTest {
  @Test
  void discoveryListsTheJvmAndSaysWhatToAdd() {
    Devices.Inventory inventory = Devices.discover().block();

    assertThat(inventory.devices()).extracting(DeviceInfo::id).containsExactly("jvm");
    assertThat(inventory.unavailable().get("cuda")).contains("kernelflux-cuda");
    assertThat(inventory.unavailable().get("opencl")).contains("kernelflux-opencl");
  }

  @ParameterizedTest
  @ValueSource(strings = {"jvm", " JVM ", "auto"})
  void theJvmDeviceOpensWithItsOptions(String id) {
    DeviceOptions options = DeviceOptions.defaults().withThreads(3).withMemoryLimit(4096);

    DeviceInfo info =
        Mono.usingWhen(Devices.open(id, options), device -> Mono.just(device.info()), Device::close)
            .block();

    assertThat(info.id()).isEqualTo("jvm");
    assertThat(info.processors()).isEqualTo(3);
    assertThat(info.memoryBytes()).isEqualTo(4096);
  }

  @Test
  void anAbsentDeviceListsThoseFound() {
    assertThatExceptionOfType(DeviceUnavailableException.class)
        .isThrownBy(Devices.open("cuda:1")::block)
        .withMessageContainingAll("cuda:1", "Devices found: jvm.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"", "gpu", "cuda:", "cuda:-1", "opencl:99999999999"})
  void aMalformedIdIsSignalled(String id) {
    StepVerifier.create(Devices.open(id)).verifyError(IllegalArgumentException.class);
  }
}
