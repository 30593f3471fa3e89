package io.kernelflux.opencl.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceUnavailableException;
import io.kernelflux.LoopStrategy;
import io.kernelflux.internal.spi.Backend;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import org.jocl.CL;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class DiscoveryTest {
  @TempDir Path folder;

  @Test
  void theServiceNumbersItsDevicesWithGpusFirst() {
    TestDevice.require();
    Backend backend =
        ServiceLoader.load(Backend.class).stream()
            .filter(provider -> provider.type() == OpenClBackend.class)
            .findFirst()
            .orElseThrow()
            .get();

    List<DeviceInfo> devices = backend.devices();

    assertThat(backend.name()).isEqualTo("opencl");
    assertThat(devices).extracting(DeviceInfo::type).isSortedAccordingTo(Comparator.reverseOrder());
    for (int i = 0; i < devices.size(); i++) {
      DeviceInfo device = devices.get(i);
      assertThat(device.id()).isEqualTo("opencl:" + i);
      assertThat(device.name()).isNotBlank().doesNotContain("\0");
      assertThat(device.processors()).isPositive();
      assertThat(device.maxBufferBytes()).isBetween(1L << 20, device.memoryBytes());
      assertThat(device.strategies())
          .startsWith(LoopStrategy.HOST_ASYNC)
          .endsWith(LoopStrategy.HOST_SYNC);
    }
  }

  @Test
  void aMissingLoaderSaysWhatToInstall() {
    assertThatThrownBy(() -> NativeLibraries.load("libAbsentOpenCL.so.1"))
        .isInstanceOf(DeviceUnavailableException.class)
        .hasMessageContainingAll("libAbsentOpenCL.so.1", "ocl-icd-libopencl1");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aMissingPlatformSaysWhatToInstall() throws Exception {
    TestDevice.require();

    assertThat(ChildJvm.run(folder, ListTwice.class, Map.of("OCL_ICD_VENDORS", folder.toString())))
        .hasSize(2)
        .allSatisfy(
            line ->
                assertThat(line)
                    .startsWith("No OpenCL platform is installed.")
                    .contains("pocl-opencl-icd"));
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aPlatformWithoutDevicesIsNamed() throws Exception {
    String platform = Query.of(TestDevice.require().platform()).text(CL.CL_PLATFORM_NAME);
    assumeTrue(platform.equals("Portable Computing Language"), "Only PoCL can hide its devices.");

    assertThat(
            String.join(
                "\n", ChildJvm.run(folder, ListTwice.class, Map.of("POCL_DEVICES", "none"))))
        .contains("No OpenCL platform has a usable device.", platform, "CL_DEVICE_NOT_FOUND");
  }

  @Test
  @EnabledOnOs(OS.LINUX)
  void aPlatformWithoutNativesIsNamedEveryTime() throws Exception {
    TestDevice.require();

    assertThat(ChildJvm.run(folder, ListTwice.class, Map.of(), "-Dos.arch=sparcv9"))
        .hasSize(2)
        .allSatisfy(line -> assertThat(line).contains("did not load on Linux sparcv9"));
  }

  static final class ListTwice {
    public static void main(String[] args) {
      for (int attempt = 0; attempt < 2; attempt++) {
        try {
          System.out.println(new OpenClBackend().devices());
        } catch (DeviceUnavailableException e) {
          System.out.println(e.getMessage());
        }
      }
    }
  }
}
