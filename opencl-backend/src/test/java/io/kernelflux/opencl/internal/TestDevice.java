package io.kernelflux.opencl.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import io.kernelflux.DeviceOptions;
import io.kernelflux.DeviceUnavailableException;
import io.kernelflux.ElementType;
import io.kernelflux.Kernel;
import io.kernelflux.internal.kernel.Definitions;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.Fence;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.spi.Stream;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** Opens the first OpenCL device for each test, and releases what the test made on it. */
final class TestDevice implements BeforeEachCallback, AfterEachCallback {
  private final Deque<Runnable> releases = new ArrayDeque<>();
  private Driver driver;

  /**
   * Skips the test if there is no device, or fails it if KERNELFLUX_REQUIRE names this back end.
   */
  static OpenClDevice require() {
    try {
      return Discovery.devices().get(0);
    } catch (DeviceUnavailableException e) {
      String required = System.getenv().getOrDefault("KERNELFLUX_REQUIRE", "");
      if (Arrays.stream(required.split(",")).map(String::strip).anyMatch("opencl"::equals)) {
        throw e;
      }
      return abort(e.getMessage());
    }
  }

  static KernelCode code(int lanes, String source) {
    return Definitions.of(Kernel.of(source).withLanes(lanes).withoutChecks()).plainCode();
  }

  static HostRange range(int... values) {
    return new HostRange(ElementType.INT, values, 0, values.length);
  }

  static HostRange range(long[] values) {
    return new HostRange(ElementType.LONG, values, 0, values.length);
  }

  static void finish(Stream stream) {
    Fence fence = stream.fence();
    fence.await();
    assertThat(fence.poll()).isTrue();
  }

  @Override
  public void beforeEach(ExtensionContext context) {
    require();
    driver = new OpenClBackend().open(0, DeviceOptions.defaults());
    releases.push(driver::close);
  }

  @Override
  public void afterEach(ExtensionContext context) {
    releases.forEach(Runnable::run);
  }

  Driver driver() {
    return driver;
  }

  Stream stream() {
    return driver.streams().get(0);
  }

  Memory allocate(ElementType<?> type, int length) {
    Memory memory = driver.allocate(type, length);
    releases.push(memory::free);
    return memory;
  }

  Memory upload(HostRange values) {
    Memory memory = allocate(values.type(), values.length());
    driver.write(memory, 0, values);
    return memory;
  }

  <A> A download(ElementType<A> type, Memory memory, int length) {
    A values = type.newArray(length);
    driver.read(memory, 0, new HostRange(type, values, 0, length));
    return values;
  }

  Program compile(KernelCode code) {
    Program program = driver.compile(code);
    releases.push(program::unload);
    return program;
  }

  void run(Program program, int groups, Object... arguments) {
    stream().launch(program.bind(groups, List.of(arguments)), 0);
    finish(stream());
  }
}
