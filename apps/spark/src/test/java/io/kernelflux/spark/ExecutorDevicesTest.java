package io.kernelflux.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.Device;
import io.kernelflux.DeviceUnavailableException;
import io.kernelflux.Devices;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExecutorDevicesTest {
  private final List<String> opened = new ArrayList<>();

  /** Has a JVM device stand in for every GPU. */
  private final ExecutorDevices devices =
      new ExecutorDevices(
          (id, options) -> {
            opened.add(id);
            return Devices.open("jvm", options);
          });

  @Test
  void tasksShareTheGpuThatTheyAreAssigned() {
    Device first = devices.take(List.of("1"), 1);

    assertThat(devices.take(List.of("1", "2"), 4)).isSameAs(first);
    assertThat(devices.take(List.of("0"), 1)).isNotSameAs(first);
    assertThat(devices.take(List.of("opencl:1"), 1)).isNotSameAs(first);
    assertThat(opened).containsExactly("cuda:1", "cuda:0", "opencl:1");
  }

  @Test
  void aTaskWithNoGpuHasItsCpusToItself() {
    Device gpu = devices.take(List.of("0"), 3);
    devices.giveBack(gpu);
    Device first = devices.take(List.of(), 3);
    Device meanwhile = devices.take(List.of(), 3);
    devices.giveBack(first);

    assertThat(first.info().processors()).isEqualTo(3);
    assertThat(meanwhile).isNotSameAs(first);
    assertThat(devices.take(List.of(), 1).info().processors()).isOne();
    assertThat(devices.take(List.of(), 3)).isSameAs(first);
    assertThat(opened).containsExactly("cuda:0", "jvm", "jvm", "jvm");
  }

  @Test
  void aRetiredDeviceIsOpenedAfresh() {
    for (List<String> gpus : List.of(List.of("0"), List.<String>of())) {
      Device lost = devices.take(gpus, 1);
      devices.retire(lost);
      devices.giveBack(lost);

      assertThat(devices.take(gpus, 1)).isNotSameAs(lost);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"GPU-5ebe9f43", "jvm", "auto", "jvm:0", ""})
  void refusesAnAddressThatNamesNoGpu(String address) {
    assertThatThrownBy(() -> devices.take(List.of(address), 1))
        .isInstanceOf(DeviceUnavailableException.class)
        .hasMessageContainingAll("assigned GPU \"" + address + "\"", "discovery script");
    assertThat(opened).isEmpty();
  }
}
