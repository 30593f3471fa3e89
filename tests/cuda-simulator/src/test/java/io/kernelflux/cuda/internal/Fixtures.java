package io.kernelflux.cuda.internal;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceOptions;
import io.kernelflux.Kernel;
import io.kernelflux.internal.kernel.Definitions;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.Fence;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Stream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Short ways to make the SPI's values. */
final class Fixtures {
  private Fixtures() {}

  static Driver openFirstDevice() {
    return new CudaBackend().open(0, DeviceOptions.defaults());
  }

  static KernelCode kernel(int lanes, String source) {
    return Definitions.of(Kernel.of(source).withLanes(lanes).withoutChecks()).plainCode();
  }

  /** Takes a buffer and a digit, and appends that digit and the iteration to its first int. */
  static KernelCode append(KernelCode.Needs needs) {
    String source =
        """
        extern "C" __global__ void append(int* x, int digit, int iteration) {
            if (blockIdx.x == 0) x[0] = 100 * x[0] + 10 * digit + iteration;
        }""";
    return new KernelCode("append", "append", 1, 1, true, needs, (code, dialect, lanes) -> source);
  }

  static KernelCode append() {
    return append(KernelCode.Needs.NOTHING);
  }

  static int firstInt(Driver driver, Memory memory) {
    int[] first = new int[1];
    driver.read(memory, 0, all(first));
    return first[0];
  }

  /** Makes the back end use a copy of the toolkit, and gives that copy's device runtime. */
  static Path copyToolkitTo(Path folder) throws IOException {
    Path nvrtc = Path.of(System.getProperty(NvrtcSearch.PROPERTY));
    System.setProperty(
        NvrtcSearch.PROPERTY, Files.copy(nvrtc, folder.resolve(nvrtc.getFileName())).toString());
    return Files.copy(nvrtc.resolveSibling("libcudadevrt.a"), folder.resolve("libcudadevrt.a"));
  }

  static HostRange all(int... array) {
    return new HostRange(INT, array, 0, array.length);
  }

  static HostRange all(long... array) {
    return new HostRange(LONG, array, 0, array.length);
  }

  static void finish(Stream stream) {
    Fence fence = stream.fence();
    fence.await();
    assertThat(fence.poll()).isTrue();
  }
}
