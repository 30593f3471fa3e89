package io.kernelflux.conformance;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.LoopStrategy.HOST_ASYNC;
import static io.kernelflux.LoopStrategy.HOST_SYNC;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.Kernel;
import io.kernelflux.LoopStrategy;
import io.kernelflux.reference.Texture;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;

/** The child JVM of {@link OclgrindTest}. Oclgrind interprets kernels, so the inputs are tiny. */
final class OclgrindChild {
  static final String CPU_KERNELS = "cpu-kernels";
  static final String RACE = "race";

  private static final Kernel RACY =
      Kernel.of("KERNEL void racy(INOUT(int) x) { x[0] += LANE; }").withLanes(4);

  private OclgrindChild() {}

  public static void main(String[] args) {
    Device device = Devices.open("opencl").block();
    assertThat(device.info().name()).startsWith("Oclgrind");
    if (args[0].equals(RACE)) {
      device.execute(job -> job.launch(RACY.groups(2).with(job.allocate(INT, 1)))).block();
    } else {
      eliminateInBands(device);
      Stabilizers.on(device).run(CircuitWorkloads.CIRCUIT, 1).block();
    }
    device.close().block();
  }

  /** A CPU's kernels have one lane, so only its groups can race: over rows, and over two tiles. */
  private static void eliminateInBands(Device device) {
    check(device, Reference.generate(Texture.LATE_PIVOTS, 400, 6), HOST_SYNC);
    check(device, Tableau.parse("X0*Z515, Y1*X519, X1*Z0, X513, Z2*Z514"), HOST_ASYNC);
  }

  private static void check(Device device, Tableau input, LoopStrategy strategy) {
    CanonicalOptions options = CanonicalOptions.defaults().withStrategy(strategy);
    assertThat(Reference.onDevice(device, input, options).block())
        .isEqualTo(Reference.form(input, options));
  }
}
