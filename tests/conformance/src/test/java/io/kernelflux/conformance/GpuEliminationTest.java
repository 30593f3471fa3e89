package io.kernelflux.conformance;

import static java.util.Objects.requireNonNull;

import io.kernelflux.Device;
import io.kernelflux.DeviceUnavailableException;
import io.kernelflux.LoopStrategy;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.TestInstance;

/** The canonical forms by a GPU's kernels, which an OpenCL CPU would otherwise never run. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
class GpuEliminationTest implements StabilizerTests {
  private @Nullable Device device;

  @BeforeAll
  void open() {
    try {
      device = OpenClAsGpu.open();
    } catch (DeviceUnavailableException absence) {
      Requirement.OPENCL.skipOrFail(absence);
    }
  }

  @AfterAll
  void close() {
    if (device != null) {
      Waits.finish(device.close());
    }
  }

  @Override
  public Device device() {
    return requireNonNull(device);
  }

  /** PoCL takes over a minute to compile these kernels with a barrier, so that is a slow test. */
  @Override
  public List<LoopStrategy> eliminationStrategies() {
    return Boolean.getBoolean("kernelflux.slowTests")
        ? device().info().strategies()
        : List.of(LoopStrategy.HOST_ASYNC);
  }
}
