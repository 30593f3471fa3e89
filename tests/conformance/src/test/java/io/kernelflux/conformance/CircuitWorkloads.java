package io.kernelflux.conformance;

import io.kernelflux.Device;
import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.Stabilizers;
import reactor.core.publisher.Mono;

/** Launches each of its pipeline's kernels on a tiny input, to be checked for races. */
final class CircuitWorkloads {
  /** A random outcome, a reset, and a certain outcome that is the product of two rows. */
  static final Circuit CIRCUIT =
      Circuit.parse("REPEAT 2 {\nH 0\nCY 0 1\nS 2\n}\nH 2\nCX 2 1 2 0\nMR 0\nM 1 2");

  private static final Circuit NOISE = Circuit.parse("HERALDED_ERASE(1) 0\nCX rec[-1] 1");

  private CircuitWorkloads() {}

  static Mono<Void> all(Device device) {
    Stabilizers stabilizers = Stabilizers.on(device);
    return stabilizers
        .run(Circuit.builder().append(CIRCUIT).append(NOISE).build(), 1)
        .flatMap(
            result ->
                stabilizers.using(
                    result.tableau(),
                    state ->
                        Mono.when(
                            state.project("XXX"),
                            state.project("XXX"),
                            state.innerProduct(state))));
  }
}
