package io.kernelflux.cuda.internal;

import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.cuda.internal.Fixtures.all;
import static io.kernelflux.cuda.internal.Fixtures.finish;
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
import io.kernelflux.simulator.OnSimulator;
import io.kernelflux.simulator.Simulator;
import java.nio.file.Path;
import java.util.List;
import jcuda.driver.JCudaDriver;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Fails each driver call in turn, in a workload that uses all of the back end. */
@OnSimulator
class FaultsTest {
  private final Simulator simulator = Simulator.get();

  @TempDir Path cache;

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void anyOneFailedCallIsNamedAndLeaksNothing(boolean jcudaThrows) {
    JCudaDriver.setExceptionsEnabled(jcudaThrows);

    failEachCall(1, CUDA_ERROR_UNKNOWN, DeviceException.class, "CUDA_ERROR_UNKNOWN (999).");
  }

  /** JCuda has no name for this code, so it throws it in another form. */
  @Test
  void aStickyErrorAnywhereAsksForARestartAndLeaksNothing() {
    JCudaDriver.setExceptionsEnabled(true);

    failEachCall(Integer.MAX_VALUE, 226, DeviceLostException.class, "(226).", "must restart");
  }

  private void failEachCall(
      int failuresInARow, int code, Class<? extends DeviceException> type, String... expected) {
    simulator.logCalls();
    useEverything();
    List<String> calls = simulator.calls();
    for (int i = 0; i < calls.size(); i++) {
      // A cached image that fails to load is compiled again, which would hide the failure.
      boolean loads = calls.get(i).matches("cu(Link|Occupancy|ModuleLoad|ModuleGet).*");
      System.setProperty(KernelCache.PROPERTY, loads ? "off" : cache.toString());
      simulator.failCalls(i, failuresInARow, code);

      assertThatExceptionOfType(DeviceException.class)
          .as("call %d, %s", i, calls.get(i))
          .isThrownBy(FaultsTest::useEverything)
          .isExactlyInstanceOf(i == 0 ? DeviceUnavailableException.class : type)
          .withMessageStartingWith(calls.get(i) + " failed with ")
          .withMessageContainingAll(expected);
      simulator.failCalls(0, 0, 0);
      assertThat(simulator.liveHandles()).as("handles after call %d, %s", i, calls.get(i)).isZero();
    }
  }

  private static void useEverything() {
    Driver driver = Fixtures.openFirstDevice();
    try (Release closing = driver::close) {
      driver.bindThread();
      Memory memory = driver.allocate(LONG, 4);
      try (Release freeing = memory::free) {
        Program program = driver.compile(Fixtures.append());
        try (Release unloading = program::unload) {
          driver.write(memory, 0, all(1L, 2L));
          enqueueEverything(driver.streams().get(0), memory, program);
          replay(driver.streams().get(1), program.bind(1, List.of(memory, 1)));
          driver.read(driver.wrap(LONG, 4, memory.handle()), 0, all(new long[4]));
        }
        launchChunk(driver, memory, Needs.COOPERATIVE_LAUNCH);
        launchChunk(driver, memory, Needs.DEVICE_RUNTIME);
      }
    }
  }

  private static void enqueueEverything(Stream stream, Memory memory, Program program) {
    stream.write(memory, 0, all(3L));
    stream.fill(memory, 1, 1, 4);
    stream.copy(memory, 0, memory, 2, 2);
    stream.launch(program.bind(1, List.of(memory, 1)), 0);
    stream.read(memory, 0, all(new long[4]));
    finish(stream);
  }

  private static void replay(Stream stream, Program.Binding launch) {
    Replay replay = stream.capture(into -> into.launch(launch, 0));
    try (Release releasing = replay::release) {
      replay.enqueueOn(stream);
    }
  }

  private static void launchChunk(Driver driver, Memory memory, Needs needs) {
    Program program = driver.compile(Fixtures.append(needs));
    try (Release unloading = program::unload) {
      driver.streams().get(0).launch(program.bind(1, List.of(memory, 1)), 0);
    }
  }

  private interface Release extends AutoCloseable {
    @Override
    void close();
  }
}
