package io.kernelflux.cuda.internal;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceOptions;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.Fence;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Stream;
import java.util.List;

/** Short ways to make the SPI's values. */
final class Fixtures {
  private Fixtures() {}

  static Driver openFirstDevice() {
    return new CudaBackend().open(0, DeviceOptions.defaults());
  }

  static KernelCode kernel(String entry, int lanes, String source) {
    return new KernelCode(entry, source, lanes, false, List.of(), null);
  }

  static KernelCode kernelThatNeeds(KernelCode.Needs needs) {
    return new KernelCode("chunk", "", 256, true, List.of(), null, null, needs, List.of());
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
