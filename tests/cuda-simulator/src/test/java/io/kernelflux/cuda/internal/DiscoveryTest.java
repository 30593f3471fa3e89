package io.kernelflux.cuda.internal;

import static io.kernelflux.LoopStrategy.ATOMIC_BARRIER;
import static io.kernelflux.LoopStrategy.DEVICE_LAUNCH;
import static io.kernelflux.LoopStrategy.HOST_ASYNC;
import static io.kernelflux.LoopStrategy.HOST_SYNC;
import static io.kernelflux.LoopStrategy.NATIVE_BARRIER;
import static java.nio.charset.StandardCharsets.US_ASCII;
import static jcuda.driver.CUresult.CUDA_ERROR_NO_DEVICE;
import static jcuda.driver.CUresult.CUDA_ERROR_SYSTEM_DRIVER_MISMATCH;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.jna.NativeLibrary;
import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceOptions;
import io.kernelflux.DeviceUnavailableException;
import io.kernelflux.LoopStrategy;
import io.kernelflux.cuda.internal.OnStubDriver.Part;
import io.kernelflux.internal.spi.Backend;
import io.kernelflux.internal.spi.Driver;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.ServiceLoader;
import org.assertj.core.api.ThrowableAssertAlternative;
import org.junit.jupiter.api.Test;

@OnStubDriver
class StubDriverDiscoveryTest {
  @Test
  void theRegisteredBackendListsAndOpensEachDevice() {
    StubCuda.load().setGpuCount(2);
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
            "Stub 1, not a GPU",
            DeviceInfo.Type.GPU,
            132,
            16L << 30,
            16L << 30,
            strategies);

    assertThat(backend.devices()).hasSize(2).endsWith(second);
    Driver driver = backend.open(1, DeviceOptions.defaults());
    assertThat(driver.info()).isEqualTo(second);
    assertThat(driver.streams()).hasSize(4).doesNotHaveDuplicates();
    driver.close();
  }

  @Test
  void theNativeBarrierNeedsCooperativeLaunch() {
    StubCuda.load().setCooperative(false);

    assertThat(strategies()).containsExactly(ATOMIC_BARRIER, HOST_ASYNC, HOST_SYNC, DEVICE_LAUNCH);
  }

  @Test
  void deviceLaunchNeedsARuntimeThatLinksForTheGpu() throws IOException {
    StubCuda stub = StubCuda.load();
    stub.setArchitecture(120);
    assertThat(strategies()).doesNotContain(DEVICE_LAUNCH);

    stub.setArchitecture(90);
    CudaCompiler compiler = CudaCompiler.load();
    Toolchain olderDriver = new Toolchain(compiler, compiler.version() - 10, new File("runtime"));
    assertThat(olderDriver.linksDeviceRuntimeFor(90)).isFalse();

    Path alone = Path.of(System.getProperty("java.io.tmpdir"), "libnvrtc.so.13");
    System.setProperty(
        NvrtcSearch.PROPERTY, Files.copy(compiler.library().toPath(), alone).toString());
    assertThat(strategies()).containsExactly(NATIVE_BARRIER, ATOMIC_BARRIER, HOST_ASYNC, HOST_SYNC);
  }

  @Test
  @OnStubDriver(without = Part.DRIVER)
  void aMissingDriverIsReportedWithoutUnpackingJCuda() {
    Throwable absence = catchThrowable(() -> NativeLibrary.getInstance("libcuda.so.1"));
    assumeTrue(absence != null, "This machine has a real driver.");

    assertUnavailable().withMessageContainingAll("libcuda.so.1", "nvidia.com/drivers");
    assertThat(new File(System.getProperty("java.io.tmpdir")).list())
        .noneMatch(name -> name.contains("JCuda"));
  }

  @Test
  @OnStubDriver(without = Part.JCUDA_NATIVES)
  void missingNativesAreReportedEveryTime() {
    assertUnavailable()
        .withMessageContaining("org.jcuda:jcuda-natives")
        .withCauseInstanceOf(UnsatisfiedLinkError.class);
    assertUnavailable()
        .withMessageContaining("org.jcuda:jcuda-natives")
        .withCauseInstanceOf(NoClassDefFoundError.class);
  }

  @Test
  void aDriverWithNoUsableGpuIsReported() {
    StubCuda stub = StubCuda.load();
    stub.failCalls(0, 1, CUDA_ERROR_NO_DEVICE);
    assertUnavailable().withMessageContainingAll("no GPU", "CUDA_VISIBLE_DEVICES");

    stub.failCalls(0, 1, CUDA_ERROR_SYSTEM_DRIVER_MISMATCH);
    assertUnavailable().withMessageContainingAll("cuInit", "SYSTEM_DRIVER_MISMATCH", "reboot");

    stub.setGpuCount(0);
    assertUnavailable().withMessageContaining("no GPU");
  }

  @Test
  void aDriverOrGpuTooOldForNvrtcIsReported() {
    StubCuda stub = StubCuda.load();
    stub.setArchitecture(70);
    assertUnavailable().withMessageContainingAll("sm_75 and later", "is sm_70", "NVRTC 12");

    stub.setDriverVersion(12040);
    assertUnavailable().withMessageContainingAll("CUDA 12.4", "too old for NVRTC 13", "580");
  }

  @Test
  void nvrtcFindsItsBuiltInsThoughTheLoaderDoesNotSearchTheirFolder() {
    assertThat(CudaCompiler.load().compile(Fixtures.kernel("k", 32, ""), 90))
        .asString(US_ASCII)
        .startsWith("--gpu-architecture=sm_90");
  }

  @Test
  void aMissingNvrtcIsReported() {
    System.setProperty(NvrtcSearch.PROPERTY, System.getProperty("java.io.tmpdir"));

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
