package io.kernelflux.conformance;

import io.kernelflux.Device;
import io.kernelflux.stabilizer.BatchResult;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Form;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Launches each of its pipeline's kernels on a tiny input, to be checked for races. */
final class BatchWorkloads {
  private BatchWorkloads() {}

  static Mono<Void> all(Device device) {
    Flux<Tableau> inputs = Flux.just(Tableau.random(5, 1), Tableau.parse("ZZ_ -_ZZ XXY -Z_Z"));
    return Flux.fromArray(Form.values())
        .map(CanonicalOptions.defaults()::withForm)
        .concatMap(options -> Stabilizers.on(device).canonicalizeAll(inputs, options))
        .map(BatchResult::orElseThrow)
        .then();
  }
}
