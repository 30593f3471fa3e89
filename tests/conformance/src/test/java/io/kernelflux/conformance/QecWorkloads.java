package io.kernelflux.conformance;

import io.kernelflux.Device;
import io.kernelflux.qec.Sampler;
import io.kernelflux.stabilizer.Circuit;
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
    return Sampler.ofDetections(CIRCUIT).withSeed(1).sample(device, 3).then();
  }
}
