package io.kernelflux.benchmarks.workloads;

import static io.kernelflux.ElementType.FLOAT;
import static io.kernelflux.cli.workloads.Workload.await;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Kernel;
import io.kernelflux.Loop;
import io.kernelflux.LoopStrategy;
import io.kernelflux.cli.workloads.Workload;
import reactor.core.publisher.Mono;

/** A loop with a little real work: from one buffer to another, and back. */
final class TwoPhaseLoop {
  private static final Kernel STEP =
      Kernel.of(
          "KERNEL void halve(IN(float) x, OUT(float) y) { y[INDEX] = x[INDEX] * 0.5f + 1.0f; }");

  private TwoPhaseLoop() {}

  static Workload on(Device device, int length, int iterations, LoopStrategy strategy) {
    DeviceBuffer<float[]> x = await(device.upload(FLOAT, new float[length]));
    DeviceBuffer<float[]> y = await(device.allocate(FLOAT, length));
    Loop loop = Loop.upTo(iterations, STEP.over(length).with(x, y), STEP.over(length).with(y, x));
    return Workload.of(device.run(loop.withStrategy(strategy)))
        .inSteps(iterations)
        .releasedBy(Mono.when(x.close(), y.close()));
  }
}
