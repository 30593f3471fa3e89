package io.kernelflux.conformance;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.LoopStrategy.HOST_ASYNC;
import static io.kernelflux.LoopStrategy.HOST_SYNC;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Devices;
import io.kernelflux.Kernel;
import io.kernelflux.LoopStrategy;
import io.kernelflux.reference.Texture;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Form;
import io.kernelflux.stabilizer.Tableau;
import java.util.List;

/** The child JVM of {@link OclgrindTest}. Oclgrind interprets kernels, so the inputs are tiny. */
final class OclgrindChild {
  static final String ELIMINATION = "elimination";
  static final String INDEX_KERNELS = "index-kernels";
  static final String PIPELINES = "pipelines";
  static final String RACE = "race";

  private static final Kernel RACY =
      Kernel.of("KERNEL void racy(INOUT(int) x) { x[0] += LANE; }").withLanes(4);

  private OclgrindChild() {}

  public static void main(String[] args) {
    Device device = Devices.open("opencl").block();
    assertThat(device.info().name()).startsWith("Oclgrind");
    if (args[0].equals(RACE)) {
      device.execute(job -> job.launch(RACY.groups(2).with(job.allocate(INT, 1)))).block();
    } else if (args[0].equals(INDEX_KERNELS)) {
      IndexWorkloads.reductions(device)
          .then(IndexWorkloads.exampleLoops(device, HOST_ASYNC))
          .then(IndexWorkloads.exampleLoops(device, HOST_SYNC))
          .block();
    } else if (args[0].equals(PIPELINES)) {
      PipelineWorkloads.all(device).block();
    } else {
      eliminateInBands(device);
      Device asGpu = OpenClAsGpu.open(DeviceOptions.defaults());
      eliminate(asGpu);
      asGpu.close().block();
    }
    device.close().block();
  }

  /** A CPU's kernels have one lane, so only its groups can race: over rows, and over two tiles. */
  private static void eliminateInBands(Device device) {
    check(device, Reference.generate(Texture.LATE_PIVOTS, 400, 6), true, HOST_SYNC);
    check(device, Tableau.parse("X0*Z515, Y1*X519, X1*Z0, X513, Z2*Z514"), true, HOST_ASYNC);
  }

  private static void eliminate(Device device) {
    // A full panel, then STOP, with iterations enqueued behind it.
    check(device, Reference.generate(Texture.DENSE, 66, 70), true, HOST_ASYNC);
    // Pivots beyond the lanes' own rows, several groups of rows, and the loop's bound.
    check(device, Reference.generate(Texture.LATE_PIVOTS, 600, 6), true, HOST_SYNC);
    // Two tiles, sides that do not change, and panels with no pivot.
    check(device, Tableau.parse("X0*Z515, Y1*X519, X1*Z0, X513, Z2*Z514"), true, HOST_ASYNC);
    check(device, Reference.generate(Texture.DEPENDENT, 9, 4), false, HOST_SYNC);
    // Columns that are reordered on the way in and out, and pivots that move to the far end.
    CanonicalOptions bottomUp = CanonicalOptions.defaults().withForm(Form.RREF);
    check(device, Reference.generate(Texture.LATE_PIVOTS, 300, 4), bottomUp.withQubits(3, 0, 1));
    for (Form form : List.of(Form.GOTTESMAN, Form.CLIPPED)) {
      check(device, Reference.generate(Texture.DEPENDENT, 12, 6), bottomUp.withForm(form));
    }
  }

  private static void check(Device device, Tableau input, boolean phases, LoopStrategy strategy) {
    check(device, input, CanonicalOptions.defaults().withPhases(phases).withStrategy(strategy));
  }

  private static void check(Device device, Tableau input, CanonicalOptions options) {
    assertThat(Reference.onDevice(device, input, options).block())
        .isEqualTo(Reference.form(input, options));
  }
}
