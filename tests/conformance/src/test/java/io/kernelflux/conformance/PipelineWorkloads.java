package io.kernelflux.conformance;

import io.kernelflux.Device;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The pipelines' workloads, one after another. */
final class PipelineWorkloads {
  private PipelineWorkloads() {}

  static Mono<Void> all(Device device) {
    return analyses(device)
        .then(BatchWorkloads.all(device))
        .then(CircuitWorkloads.all(device))
        .then(QecWorkloads.all(device))
        .then(TensorWorkloads.all(device))
        .then(DecWorkloads.all(device));
  }

  private static Mono<Void> analyses(Device device) {
    return Stabilizers.on(device)
        .using(
            Tableau.parse("XXX ZZ_ -YYX"),
            t ->
                Flux.<Object>concat(
                        t.check(),
                        t.isSameState(t),
                        t.bigram(),
                        t.anticommutingPairs(),
                        t.traceOut(1))
                    .then());
  }
}
