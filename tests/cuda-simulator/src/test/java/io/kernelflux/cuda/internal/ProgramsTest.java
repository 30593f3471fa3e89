package io.kernelflux.cuda.internal;

import static io.kernelflux.cuda.internal.Fixtures.kernel;
import static io.kernelflux.cuda.internal.Fixtures.kernelThatNeeds;
import static jcuda.driver.CUresult.CUDA_ERROR_INVALID_IMAGE;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.internal.cache.KernelCache;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.KernelCode.Needs;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Stream;
import java.io.File;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** The calls that load and launch each kind of kernel. No kernel runs. */
@OnStubDriver
class StubDriverProgramsTest {
  private StubCuda stub;
  private Driver driver;
  private Stream stream;

  @BeforeEach
  void open() {
    stub = StubCuda.load();
    driver = Fixtures.openFirstDevice();
    stream = driver.streams().get(0);
  }

  @AfterEach
  void close() {
    driver.close();
  }

  @Test
  void onlyANativeBarrierIsLaunchedCooperatively() {
    for (Needs needs : Needs.values()) {
      Program program = driver.compile(kernelThatNeeds(needs));
      stub.forgetCalls();
      stream.launch(program.bind(2, List.of()), 0);

      assertThat(stub.calls())
          .containsExactly(
              needs == Needs.COOPERATIVE_LAUNCH ? "cuLaunchCooperativeKernel" : "cuLaunchKernel");
      program.unload();
    }
  }

  @Test
  void bothBarriersLearnHowManyGroupsRunAtOnce() {
    for (Needs needs : List.of(Needs.COOPERATIVE_LAUNCH, Needs.DEVICE_FENCE)) {
      Program program = driver.compile(kernelThatNeeds(needs));

      assertThat(program.residentGroups()).isEqualTo(132 * (2048 / 256));
      program.unload();
    }
  }

  @Test
  void aChunkTakesHundredsOfArguments() {
    List<Object> arguments = IntStream.range(0, 500).<Object>mapToObj(i -> i).toList();
    Program program = driver.compile(kernelThatNeeds(Needs.COOPERATIVE_LAUNCH));
    stub.setSignature("i".repeat(501));

    stream.launch(program.bind(3, arguments), 500);

    assertThat(stub.launchLog())
        .isEqualTo(
            IntStream.rangeClosed(0, 500)
                .mapToObj(String::valueOf)
                .collect(Collectors.joining(" ", "chunk<<<3, 256>>> ", "\n")));
    program.unload();
  }

  @Test
  void aKernelThatLaunchesOthersIsLinkedWhetherCompiledOrCached() {
    for (int time = 0; time < 2; time++) {
      assertThat(callsToLoad(kernelThatNeeds(Needs.DEVICE_RUNTIME)))
          .containsExactly(
              "cuLinkCreate",
              "cuLinkAddData",
              "cuLinkAddFile",
              "cuLinkComplete",
              "cuModuleLoadDataEx",
              "cuModuleGetFunction",
              "cuLinkDestroy",
              "cuModuleUnload");
    }
  }

  @Test
  void aCachedImageThatTheDriverRejectsIsCompiledAgain() {
    KernelCode code = kernel("step", 32, "");
    assertThat(callsToLoad(code)).containsOnlyOnce("cuModuleLoadDataEx");

    stub.failCalls(0, 1, CUDA_ERROR_INVALID_IMAGE);

    assertThat(callsToLoad(code)).startsWith("cuModuleLoadDataEx", "cuModuleLoadDataEx");
    assertThat(cacheEntries()).hasSize(1);
  }

  @Test
  void anotherSourceOptionDriverOrGpuGetsAnotherEntry() {
    KernelCode code = kernelThatNeeds(Needs.NOTHING);
    callsToLoad(code);
    callsToLoad(kernel("chunk", 256, "// changed"));
    callsToLoad(kernelThatNeeds(Needs.DEVICE_RUNTIME));
    stub.setDriverVersion(13010);
    reopen();
    callsToLoad(code);
    stub.setArchitecture(80);
    reopen();
    callsToLoad(code);

    assertThat(cacheEntries()).hasSize(5);
  }

  private void reopen() {
    close();
    open();
  }

  private List<String> callsToLoad(KernelCode code) {
    stub.forgetCalls();
    driver.compile(code).unload();
    return stub.calls();
  }

  private static String[] cacheEntries() {
    return new File(System.getProperty(KernelCache.PROPERTY)).list();
  }
}
