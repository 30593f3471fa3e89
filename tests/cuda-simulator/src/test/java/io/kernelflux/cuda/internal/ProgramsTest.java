package io.kernelflux.cuda.internal;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.cuda.internal.Fixtures.append;
import static io.kernelflux.cuda.internal.Fixtures.kernel;
import static jcuda.driver.CUresult.CUDA_ERROR_INVALID_IMAGE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.kernelflux.DeviceException;
import io.kernelflux.internal.cache.KernelCache;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.KernelCode.Needs;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Stream;
import io.kernelflux.simulator.OnSimulator;
import io.kernelflux.simulator.Simulator;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The calls that load and launch each kind of kernel. */
@OnSimulator
class ProgramsTest {
  private final Simulator simulator = Simulator.get();
  private Driver driver;
  private Stream stream;
  private Memory x;

  @TempDir Path scratch;

  @BeforeEach
  void open() {
    System.setProperty(KernelCache.PROPERTY, scratch.resolve("cache").toString());
    driver = Fixtures.openFirstDevice();
    stream = driver.streams().get(0);
    x = driver.allocate(INT, 1);
  }

  @AfterEach
  void close() {
    x.free();
    driver.close();
  }

  @Test
  void onlyANativeBarrierIsLaunchedCooperatively() {
    for (Needs needs : Needs.values()) {
      Program program = driver.compile(append(needs));
      simulator.logCalls();
      stream.launch(program.bind(2, List.of(x, 1)), 0);

      assertThat(simulator.calls())
          .containsExactly(
              needs == Needs.COOPERATIVE_LAUNCH ? "cuLaunchCooperativeKernel" : "cuLaunchKernel");
      program.unload();
    }
  }

  @Test
  void bothBarriersLearnHowManyGroupsRunAtOnce() {
    for (Needs needs : List.of(Needs.COOPERATIVE_LAUNCH, Needs.DEVICE_FENCE)) {
      Program program = driver.compile(append(needs));

      assertThat(program.residentGroups()).isEqualTo(3 * 2);
      program.unload();
    }
  }

  @Test
  void aChunkTakesHundredsOfArguments() {
    List<Object> arguments = new ArrayList<>(List.of(x));
    StringBuilder parameters = new StringBuilder("OUT(int) x");
    StringBuilder sum = new StringBuilder("0");
    for (int i = 1; i <= 500; i++) {
      arguments.add(i);
      parameters.append(", int a" + i);
      sum.append(" + " + i + " * a" + i);
    }
    String source = "KERNEL void sum(%s) { x[0] = %s; }".formatted(parameters, sum);
    Program program = driver.compile(kernel(1, source));

    stream.launch(program.bind(1, arguments), 0);
    Fixtures.finish(stream);

    assertThat(Fixtures.firstInt(driver, x)).isEqualTo(500 * 501 * 1001 / 6);
    program.unload();
  }

  @Test
  void aKernelThatLaunchesOthersIsLinkedWhetherCompiledOrCached() {
    for (int time = 0; time < 2; time++) {
      assertThat(callsToLoad(append(Needs.DEVICE_RUNTIME)))
          .containsExactly(
              "cuLinkCreate",
              "cuLinkAddData",
              "cuLinkAddFile",
              "cuLinkComplete",
              "cuLinkDestroy",
              "cuModuleLoadDataEx",
              "cuModuleGetFunction",
              "cuModuleUnload");
    }
  }

  @Test
  void aFailedLinkGivesTheLinkersLog() throws IOException {
    Path runtime = Fixtures.copyToolkitTo(scratch);
    reopen();
    Files.writeString(runtime, "replaced since the device was opened");

    assertThatExceptionOfType(DeviceException.class)
        .isThrownBy(() -> driver.compile(append(Needs.DEVICE_RUNTIME)))
        .withMessageContainingAll(
            "cuLinkAddFile failed", runtime.getFileName() + " is not an archive");
  }

  @Test
  void aCachedImageThatTheDriverRejectsIsCompiledAgain() {
    KernelCode code = append();
    assertThat(callsToLoad(code)).containsOnlyOnce("cuModuleLoadDataEx");

    simulator.failCalls(0, 1, CUDA_ERROR_INVALID_IMAGE);

    assertThat(callsToLoad(code)).startsWith("cuModuleLoadDataEx", "cuModuleLoadDataEx");
    assertThat(cacheEntries()).hasSize(1);
  }

  @Test
  void anotherSourceOptionDriverOrGpuGetsAnotherEntry() {
    KernelCode code = append(Needs.NOTHING);
    callsToLoad(code);
    callsToLoad(kernel(1, "KERNEL void append() {}"));
    callsToLoad(append(Needs.DEVICE_RUNTIME));
    simulator.setDriverVersion(13050);
    reopen();
    callsToLoad(code);
    simulator.setArchitecture(80);
    reopen();
    callsToLoad(code);

    assertThat(cacheEntries()).hasSize(5);
  }

  private void reopen() {
    close();
    open();
  }

  private List<String> callsToLoad(KernelCode code) {
    simulator.logCalls();
    driver.compile(code).unload();
    return simulator.calls();
  }

  private static String[] cacheEntries() {
    return new File(System.getProperty(KernelCache.PROPERTY)).list();
  }
}
