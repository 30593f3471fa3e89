package io.kernelflux.conformance;

import io.kernelflux.Device;
import io.kernelflux.qec.Decoder;
import io.kernelflux.qec.Distance;
import io.kernelflux.qec.ErrorModel;
import io.kernelflux.qec.Experiment;
import io.kernelflux.qec.Shots;
import io.kernelflux.qec.TallyCollector;
import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.Logicals;
import io.kernelflux.stabilizer.Tableau;
import java.util.List;
import reactor.core.publisher.Mono;

/** Launches each of its pipeline's kernels on a tiny input, to be checked for races. */
final class QecWorkloads {
  private static final Circuit CIRCUIT =
      Circuit.parse(
          """
          REPEAT 2 {
            CX 0 1
            DEPOLARIZE2(0.01) 0 1
            M(0.01) 1
            DETECTOR rec[-1]
          }
          OBSERVABLE_INCLUDE(0) Z0
          """);

  private QecWorkloads() {}

  static Mono<Void> all(Device device) {
    Decoder decoder = Decoder.relay(ErrorModel.parse("error(0.1) D0 L0\nerror(0.2) D0 D1"));
    Tableau check = Tableau.parse("XY");
    Logicals code =
        new Logicals(check, check.firstRows(0), Tableau.parse("ZZ"), Tableau.parse("YZ"));
    return TallyCollector.untilShots(3)
        .withSeed(1)
        .collect(device, List.of(Experiment.named("tiny", CIRCUIT)))
        .then(decoder.decode(device, Shots.parse("10", "01", "11")))
        .thenMany(Distance.bounds(device, code, 0))
        .then();
  }
}
