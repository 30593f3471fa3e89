package io.kernelflux.cli.dec;

import io.kernelflux.Demand;
import io.kernelflux.cli.common.DeviceOption;
import io.kernelflux.cli.common.OpenDevices;
import io.kernelflux.dec.Dec;
import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Dual;
import io.kernelflux.dec.Hodge;
import io.kernelflux.dec.Precision;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** How and where a {@code dec} command computes. */
final class DecSettings {
  @Option(
      names = "--dual",
      paramLabel = "KIND",
      description = "barycentric or circumcentric. Default: barycentric.")
  private Dual dual = Dual.BARYCENTRIC;

  @Option(
      names = "--hodge",
      paramLabel = "KIND",
      description =
          "whitney, signed, diagonal or geometric. Default: whitney, or signed on a circumcentric dual.")
  private @Nullable Hodge hodge;

  @Option(
      names = "--precision",
      paramLabel = "KIND",
      description = "double or single. Default: double.")
  private Precision precision = Precision.DOUBLE;

  @Option(names = "--no-fusion", description = "Runs each operator as a kernel of its own.")
  private boolean noFusion;

  @Option(
      names = "--solver-tolerance",
      paramLabel = "T",
      description = "The relative residual at which a linear solve stops.")
  private @Nullable Double solverTolerance;

  @Option(
      names = "--solver-iterations",
      paramLabel = "N",
      description = "The most iterations of a linear solve.")
  private @Nullable Integer solverIterations;

  @Mixin private final DeviceOption device = new DeviceOption();

  Dual dual() {
    return dual;
  }

  Dec open(OpenDevices devices, Demand demand) {
    DecOptions options = options();
    return Dec.on(devices.open(device.openFor(demand)), options);
  }

  private DecOptions options() {
    DecOptions options =
        DecOptions.defaults().withDual(dual).withPrecision(precision).withFusion(!noFusion);
    if (hodge != null) {
      options = options.withHodge(hodge);
    }
    if (solverTolerance != null) {
      options = options.withSolverTolerance(solverTolerance);
    }
    return solverIterations == null ? options : options.withSolverIterations(solverIterations);
  }
}
