package io.kernelflux.benchmarks.workloads;

import io.kernelflux.Device;
import io.kernelflux.cli.workloads.Workload;
import io.kernelflux.qec.Detections;
import io.kernelflux.qec.ErrorModel;
import io.kernelflux.qec.Sampler;
import io.kernelflux.stabilizer.Circuit;
import reactor.core.publisher.Mono;

/** Noisy memory experiments of the surface code, which both kernelflux and Stim work on. */
public final class Memories {
  /** Sampling is timed for so many shots. Stim is at its fastest with batches of this size. */
  public static final int SHOTS_PER_STEP = 1024;

  private static final double NOISE = 0.001;

  private Memories() {}

  public static Circuit ofDistance(int distance) {
    return SurfaceCode.noisyMemory(distance, NOISE);
  }

  /** Brings packed detectors and observables to the host, from a circuit that is compiled. */
  static Workload detect(Device device, int distance, int steps) {
    Sampler<Detections> sampler = Sampler.ofDetections(ofDistance(distance)).withSeed(1);
    return Workload.of(sampler.sample(device, (long) steps * SHOTS_PER_STEP).then()).inSteps(steps);
  }

  /** Derives the error model of a circuit that has been read already. */
  static Workload errors(int distance) {
    Circuit circuit = ofDistance(distance);
    return Workload.of(Mono.fromSupplier(() -> ErrorModel.of(circuit)));
  }
}
