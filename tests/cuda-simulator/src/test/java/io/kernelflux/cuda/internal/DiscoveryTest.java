package io.kernelflux.cuda.internal;

import static io.kernelflux.LoopStrategy.ATOMIC_BARRIER;
import static io.kernelflux.LoopStrategy.DEVICE_LAUNCH;
import static io.kernelflux.LoopStrategy.HOST_ASYNC;
import static io.kernelflux.LoopStrategy.HOST_SYNC;
import static io.kernelflux.LoopStrategy.NATIVE_BARRIER;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static jcuda.driver.CUresult.CUDA_ERROR_NO_DEVICE;
import static jcuda.driver.CUresult.CUDA_ERROR_SYSTEM_DRIVER_MISMATCH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceOptions;
import io.kernelflux.DeviceUnavailableException;
import io.kernelflux.LoopStrategy;
import io.kernelflux.internal.spi.Backend;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.simulator.OnSimulator;
import io.kernelflux.simulator.Simulator;
import java.io.File;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.ServiceLoader;
import jcuda.driver.JCudaDriver;
import org.assertj.core.api.ThrowableAssertAlternative;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@OnSimulator
class DiscoveryTest {
  private final Simulator simulator = Simulator.get();

  @TempDir Path scratch;

  @Test
  void theRegisteredBackendListsAndOpensEachDevice() {
    simulator.setGpuCount(2);
    Backend backend =
        ServiceLoader.load(Backend.class).stream()
            .map(ServiceLoader.Provider::get)
            .filter(candidate -> candidate.name().equals("cuda"))
            .findFirst()
            .orElseThrow();
    List<LoopStrategy> strategies =
        List.of(NATIVE_BARRIER, ATOMIC_BARRIER, HOST_ASYNC, HOST_SYNC, DEVICE_LAUNCH);
    DeviceInfo second =
        new DeviceInfo(
            "cuda:1",
            "Simulated CUDA device (not a GPU)",
            DeviceInfo.Type.GPU,
            3,
            16L << 30,
            16L << 30,
            strategies);

    assertThat(backend.devices()).hasSize(2).endsWith(second);
    assertThat(backend.driverVersion(1))
        .matches("CUDA 13.4 \\(libcuda.so.\\w{12}\\), NVRTC 1[23].\\d+, cuBLAS .*, cuSOLVER .*");
    Driver driver = backend.open(1, DeviceOptions.defaults());
    assertThat(driver.info()).isEqualTo(second);
    assertThat(driver.streams()).hasSize(4).doesNotHaveDuplicates();
    driver.close();
  }

  @Test
  void theNativeBarrierNeedsCooperativeLaunch() {
    simulator.setCooperative(false);

    assertThat(strategies()).containsExactly(ATOMIC_BARRIER, HOST_ASYNC, HOST_SYNC, DEVICE_LAUNCH);
  }

  @Test
  void deviceLaunchNeedsADriverAndAGpuThatTheRuntimeSuits() {
    simulator.setArchitecture(990);
    assertThat(strategies()).doesNotContain(DEVICE_LAUNCH);

    simulator.setArchitecture(90);
    CudaCompiler compiler = CudaCompiler.load();
    Toolchain olderDriver = new Toolchain(compiler, compiler.version() - 10, new File("runtime"));
    assertThat(olderDriver.linksDeviceRuntimeFor(90)).isFalse();
  }

  /** The minor version after NVRTC's own is the case that matching by name lets through. */
  @ParameterizedTest
  @CsvSource({"0, 0, true", "0, 1, false", "1, 0, false", "-1, 0, false"})
  void deviceLaunchNeedsARuntimeNoNewerThanNvrtc(int major, int minor, boolean listed)
      throws IOException {
    Path runtime = Fixtures.copyToolkitTo(scratch);
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(runtime)).order(ByteOrder.LITTLE_ENDIAN);
    int entry = new String(bytes.array(), ISO_8859_1).indexOf("\u0050\u00ed\u0055\u00ba") + 16;
    while (bytes.getShort(entry) != 1) {
      entry += bytes.getInt(entry + 4) + bytes.getInt(entry + 8);
    }
    bytes.putInt(entry + 24, bytes.getInt(entry + 24) + (major << 16) + minor);
    Files.write(runtime, bytes.array());

    assertThat(strategies().contains(DEVICE_LAUNCH)).isEqualTo(listed);
  }

  @Test
  void deviceLaunchNeedsARuntimeThatIsThereAndWhole() throws IOException {
    Path runtime = Fixtures.copyToolkitTo(scratch);
    byte[] whole = Files.readAllBytes(runtime);
    for (int length : new int[] {0, 100, whole.length / 2}) {
      Files.write(runtime, Arrays.copyOf(whole, length));
      assertThat(strategies()).doesNotContain(DEVICE_LAUNCH);
    }

    Files.delete(runtime);
    assertThat(strategies()).containsExactly(NATIVE_BARRIER, ATOMIC_BARRIER, HOST_ASYNC, HOST_SYNC);
  }

  @Test
  void missingNativesAreReportedEveryTime() throws Exception {
    List<URL> jars = new ArrayList<>();
    for (String jar : System.getProperty("java.class.path").split(File.pathSeparator)) {
      if (!jar.contains("jcuda-natives")) {
        jars.add(Path.of(jar).toUri().toURL());
      }
    }
    try (var without =
        new URLClassLoader(jars.toArray(URL[]::new), ClassLoader.getPlatformClassLoader())) {
      Object backend =
          without.loadClass(CudaBackend.class.getName()).getConstructor().newInstance();

      for (Class<?> cause : List.of(UnsatisfiedLinkError.class, NoClassDefFoundError.class)) {
        assertThat(catchThrowable(() -> backend.getClass().getMethod("devices").invoke(backend)))
            .cause()
            .hasMessageContaining("org.jcuda:jcuda-natives")
            .cause()
            .isInstanceOf(cause);
      }
    }
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDriverWithNoUsableGpuIsReported(boolean jcudaThrows) {
    JCudaDriver.setExceptionsEnabled(jcudaThrows);
    simulator.failCalls(0, 1, CUDA_ERROR_NO_DEVICE);
    assertUnavailable().withMessageContainingAll("no GPU", "CUDA_VISIBLE_DEVICES");

    simulator.failCalls(0, 1, CUDA_ERROR_SYSTEM_DRIVER_MISMATCH);
    assertUnavailable().withMessageContainingAll("cuInit", "SYSTEM_DRIVER_MISMATCH", "reboot");

    simulator.setGpuCount(0);
    assertUnavailable().withMessageContaining("no GPU");
  }

  @Test
  void aDriverOrGpuTooOldForNvrtcIsReported() {
    simulator.setArchitecture(35);
    assertUnavailable().withMessageContainingAll("and later", "is sm_35", "NVRTC 12");

    simulator.setDriverVersion(11080);
    assertUnavailable().withMessageContainingAll("CUDA 11.8", "too old for NVRTC 1", "580");
  }

  /** NVRTC opens them by their bare name. Any library will do to show that they are loaded. */
  @Test
  void theBuiltInsBesideNvrtcAreLoadedWithIt() throws IOException {
    int version = CudaCompiler.load().version();
    Fixtures.copyToolkitTo(scratch);
    Path builtIns =
        scratch.resolve("libnvrtc-builtins.so." + version / 1000 + "." + version % 1000 / 10);
    Files.copy(Path.of(System.getProperty(NvrtcSearch.PROPERTY)), builtIns);

    CudaCompiler.load();

    assertThat(Files.readString(Path.of("/proc/self/maps"))).contains(builtIns.toString());
  }

  @Test
  void aMissingNvrtcIsReported() {
    System.setProperty(NvrtcSearch.PROPERTY, scratch.toString());

    assertUnavailable().withMessageContainingAll("no NVRTC", "libnvrtc.so.13");
  }

  private static List<LoopStrategy> strategies() {
    return new CudaBackend().devices().get(0).strategies();
  }

  private static ThrowableAssertAlternative<DeviceUnavailableException> assertUnavailable() {
    return assertThatExceptionOfType(DeviceUnavailableException.class)
        .isThrownBy(new CudaBackend()::devices);
  }
}
