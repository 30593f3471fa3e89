package io.kernelflux.cuda.internal;

import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.cuda.internal.Fixtures.all;
import static io.kernelflux.cuda.internal.Fixtures.finish;
import static io.kernelflux.cuda.internal.Fixtures.kernel;
import static jcuda.driver.CUresult.CUDA_ERROR_ILLEGAL_ADDRESS;
import static jcuda.driver.CUresult.CUDA_ERROR_UNKNOWN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.kernelflux.DeviceException;
import io.kernelflux.DeviceLostException;
import io.kernelflux.DeviceUnavailableException;
import io.kernelflux.internal.cache.KernelCache;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.KernelCode.Needs;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Replay;
import io.kernelflux.internal.spi.Stream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** Fails each driver call in turn, in a workload that uses all of the back end. */
@OnStubDriver
class StubDriverFaultsTest {
  /** A cached image that fails to load is compiled again, which would hide the failure. */
  @BeforeEach
  void turnTheCacheOff() {
    System.setProperty(KernelCache.PROPERTY, "off");
  }

  @Test
  void anyOneFailedCallIsNamedAndLeaksNothing() {
    failEachCall(1, CUDA_ERROR_UNKNOWN, DeviceException.class, "CUDA_ERROR_UNKNOWN (999).");
  }

  @Test
  void aStickyErrorAnywhereAsksForARestartAndLeaksNothing() {
    failEachCall(
        Integer.MAX_VALUE,
        CUDA_ERROR_ILLEGAL_ADDRESS,
        DeviceLostException.class,
        "ILLEGAL_ADDRESS (700).",
        "must restart");
  }

  @Test
  void theWorkloadMakesEveryCallThatTheStubHas() throws IOException {
    List<String> stubbed =
        Pattern.compile("(?m)^int (cu[A-Za-z0-9]+)")
            .matcher(Files.readString(Path.of("src/test/c/stub_cuda.c")))
            .results()
            .map(function -> function.group(1))
            .filter(name -> !name.equals("cuStreamSynchronize")) // It only follows a failure.
            .toList();

    useEverything();

    assertThat(StubCuda.load().calls()).hasSameElementsAs(stubbed);
  }

  private static void failEachCall(
      int failuresInARow, int code, Class<? extends DeviceException> type, String... expected) {
    StubCuda stub = StubCuda.load();
    useEverything();
    List<String> calls = stub.calls();
    for (int i = 0; i < calls.size(); i++) {
      stub.forgetCalls();
      stub.failCalls(i, failuresInARow, code);

      assertThatExceptionOfType(DeviceException.class)
          .as("call %d, %s", i, calls.get(i))
          .isThrownBy(StubDriverFaultsTest::useEverything)
          .isExactlyInstanceOf(i == 0 ? DeviceUnavailableException.class : type)
          .withMessageStartingWith(calls.get(i) + " failed with ")
          .withMessageContainingAll(expected);
      assertThat(stub.liveHandles()).as("handles after call %d, %s", i, calls.get(i)).isZero();
    }
  }

  private static void useEverything() {
    Driver driver = Fixtures.openFirstDevice();
    try (Release closing = driver::close) {
      driver.bindThread();
      Memory memory = driver.allocate(LONG, 4);
      try (Release freeing = memory::free) {
        Program program = driver.compile(kernel("step", 32, ""));
        try (Release unloading = program::unload) {
          driver.write(memory, 0, all(1L, 2L));
          enqueueEverything(driver.streams().get(0), memory, program);
          replay(driver.streams().get(1), program);
          driver.read(driver.wrap(LONG, 4, memory.handle()), 0, all(new long[4]));
        }
        launchChunk(driver, Needs.COOPERATIVE_LAUNCH);
        launchChunk(driver, Needs.DEVICE_RUNTIME);
      }
    }
  }

  private static void enqueueEverything(Stream stream, Memory memory, Program program) {
    stream.write(memory, 0, all(3L));
    stream.fill(memory, 1, 1, 4);
    stream.copy(memory, 0, memory, 2, 2);
    stream.launch(program.bind(1, List.of(memory)), 0);
    stream.read(memory, 0, all(new long[4]));
    finish(stream);
  }

  private static void replay(Stream stream, Program program) {
    Replay replay = stream.capture(into -> into.launch(program.bind(1, List.of()), 0));
    try (Release releasing = replay::release) {
      replay.enqueueOn(stream);
    }
  }

  private static void launchChunk(Driver driver, Needs needs) {
    Program program = driver.compile(Fixtures.kernelThatNeeds(needs));
    try (Release unloading = program::unload) {
      driver.streams().get(0).launch(program.bind(1, List.of()), 0);
    }
  }

  private interface Release extends AutoCloseable {
    @Override
    void close();
  }
}
