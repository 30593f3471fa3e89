package io.kernelflux.conformance;

import static io.kernelflux.ElementType.INT;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.GroupFunction;
import io.kernelflux.Kernel;
import io.kernelflux.Launch;
import io.kernelflux.Loop;
import reactor.core.publisher.Flux;

/** The suite's kernels. They are few, because compiling takes most of a native device's time. */
final class Kernels {
  /** Two of these give different results in different orders. */
  static final Kernel AFFINE =
      Kernel.of(
              """
              KERNEL void affine(int n, int factor, int offset, INOUT(int) x) {
                  for (int i = GROUP * LANES + LANE; i < n; i += GROUPS * LANES) {
                      x[i] = factor * x[i] + offset;
                  }
              }
              """)
          .withLanes(32)
          .withJavaTwin(Kernels::affineTwin);

  /** Each group counts its runs and notes the iteration. The last stops at {@code last}. */
  static final Kernel TICK =
      Kernel.of(
              """
              KERNEL void tick(int last, INOUT(int) clock) {
                  if (LANE == 0) {
                      clock[2 * GROUP] += 1;
                      clock[2 * GROUP + 1] = ITERATION;
                      if (GROUP == GROUPS - 1 && ITERATION == last) STOP;
                  }
              }
              """)
          .withLanes(32)
          .withJavaTwin(Kernels::tickTwin);

  static final int NEVER = -1;

  private Kernels() {}

  static Launch affine(DeviceBuffer<int[]> x, int factor, int offset) {
    return AFFINE.groups(3).with((int) x.length(), factor, offset, x);
  }

  /** Takes two ints for each group. */
  static Launch tick(DeviceBuffer<int[]> clock, int last) {
    return TICK.groups((int) clock.length() / 2).with(last, clock);
  }

  /** Runs until it is cancelled. */
  static Loop endless(DeviceBuffer<int[]> clock) {
    return Loop.upTo(Integer.MAX_VALUE, tick(clock, NEVER));
  }

  /** Emits what the clock holds, now and then, and completes with the loop. */
  static Flux<int[]> watch(Loop loop, DeviceBuffer<int[]> clock) {
    return clock
        .device()
        .submitWithProgress(
            (job, emit) -> {
              job.loop(loop, clock, emit);
              return job.read(clock, 0, (int) clock.length());
            });
  }

  private static void affineTwin(GroupFunction.Group group) {
    int[] x = group.array("x", INT);
    for (int i = group.index(); i < group.scalar("n").intValue(); i += group.count()) {
      x[i] = group.scalar("factor").intValue() * x[i] + group.scalar("offset").intValue();
    }
  }

  private static void tickTwin(GroupFunction.Group group) {
    int[] clock = group.array("clock", INT);
    clock[2 * group.index()]++;
    clock[2 * group.index() + 1] = group.iteration();
    if (group.index() == group.count() - 1
        && group.iteration() == group.scalar("last").intValue()) {
      group.stop();
    }
  }
}
