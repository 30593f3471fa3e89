package io.kernelflux.benchmarks.workloads;

import io.kernelflux.Device;
import io.kernelflux.cli.workloads.Workload;
import io.kernelflux.qec.Detections;
import io.kernelflux.qec.Sampler;
import io.kernelflux.stabilizer.Circuit;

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
}
