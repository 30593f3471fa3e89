package io.kernelflux.cli.qec;

import static java.util.Objects.requireNonNullElse;

import io.kernelflux.Demand;
import io.kernelflux.cli.common.VectorModule;
import io.kernelflux.qec.Decoder;
import io.kernelflux.qec.ErrorModel;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --solutions} and {@code --legs}, for every command that decodes. */
final class DecoderOptions {
  private static final double VECTORS_PAY_FROM_SECONDS = 0.1;

  @Option(
      names = "--solutions",
      paramLabel = "N",
      description = "How many solutions to compare. 1 is fastest. Default: 3.")
  private @Nullable Integer solutions;

  @Option(
      names = "--legs",
      paramLabel = "N",
      description = "Gives a shot up after so many legs of 20 iterations. Default: 200.")
  private @Nullable Integer legs;

  Decoder of(ErrorModel model) {
    Decoder defaults = Decoder.relay(model);
    return defaults
        .withSolutions(requireNonNullElse(solutions, defaults.solutions()))
        .withLegs(requireNonNullElse(legs, defaults.legs()));
  }

  /** The JVM device decodes several times as fast with vectors, once they have been compiled. */
  static void loadVectorsIfTheyPay(Demand work) {
    if (work.coreSeconds() > VECTORS_PAY_FROM_SECONDS) {
      VectorModule.load();
    }
  }
}
