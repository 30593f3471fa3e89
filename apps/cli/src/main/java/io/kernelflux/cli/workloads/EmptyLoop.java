package io.kernelflux.cli.workloads;

import io.kernelflux.Device;
import io.kernelflux.Kernel;
import io.kernelflux.Launch;
import io.kernelflux.Loop;
import io.kernelflux.LoopStrategy;

/** What an iteration costs when it does nothing. */
public final class EmptyLoop {
  /** Enough for the start and the first short chunks not to count. */
  private static final int ITERATIONS = 10_000;

  private static final Kernel NOTHING = Kernel.of("KERNEL void nothing() {}");

  private EmptyLoop() {}

  public static Workload on(Device device, LoopStrategy strategy) {
    // A group on every processor, so that the barriers have someone to wait for.
    Launch nothing = NOTHING.groups(device.info().processors()).with();
    return Workload.of(device.run(Loop.upTo(ITERATIONS, nothing).withStrategy(strategy)))
        .inSteps(ITERATIONS);
  }
}
