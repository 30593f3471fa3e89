package io.kernelflux.conformance;

import static io.kernelflux.conformance.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceInfo;
import io.kernelflux.Kernel;
import io.kernelflux.Launch;
import io.kernelflux.Loop;
import io.kernelflux.LoopStrategy;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Phases see all that earlier phases wrote, whichever group wrote it. */
interface BarrierTests extends OnDevice {
  Kernel MIRROR =
      Kernel.of(
          """
          KERNEL void mirror(int n, int last, IN(int) from, OUT(int) to) {
              to[INDEX] = from[n - 1 - INDEX] + 1;
              if (INDEX == 0 && ITERATION == last) STOP;
          }""");

  /** Two indices in different groups look for each other, for a while, within one phase. */
  Kernel RENDEZVOUS =
      Kernel.of(
          """
          KERNEL void rendezvous(int n, INOUT(int) arrivals, INOUT(int) met) {
              if (INDEX == 0 || INDEX == n - 1) {
                  boolean first = atomicAdd(arrivals, 0, 1) % 2 == 0;
                  for (int spins = 0; first && spins < 1000000; spins++) {
                      if (atomicAdd(arrivals, 0, 0) % 2 == 0) {
                          met[0] = ITERATION + 1;
                          first = false;
                      }
                  }
              }
          }""");

  Kernel STOP_IF_MET =
      Kernel.of("KERNEL void stopIfMet(IN(int) met) { if (met[INDEX] != 0) STOP; }");

  /** At least as many groups as any multiprocessor keeps resident. */
  int RESIDENT_GROUPS = 8;

  @UnderEachStrategy
  default void aLoopFinishesWithAHundredTimesMoreGroupsThanRunAtOnce(LoopStrategy strategy) {
    int n = 100 * RESIDENT_GROUPS * device().info().processors() * 256;
    DeviceBuffer<int[]> a = ints(IntStream.range(0, n).toArray());
    DeviceBuffer<int[]> b = ints(new int[n]);
    Loop loop = Loop.upTo(99, MIRROR.over(n).with(n, -1, a, b), MIRROR.over(n).with(n, 10, b, a));

    assertThat(await(device().run(loop.withStrategy(strategy)))).isEqualTo(11);

    assertThat(await(a.read())).isEqualTo(IntStream.range(22, n + 22).toArray());
  }

  /**
   * The first index sees the second arrive only if two groups run at once, and the loop then ends
   * only if both get through the barrier. It tries again until the machine has two cores to spare.
   */
  @Test
  default void twoGroupsReallyMeetAtTheAtomicBarrier() {
    assumeTrue(strategies().contains(LoopStrategy.ATOMIC_BARRIER), "no atomic barrier");
    assumeTrue(device().info().processors() > 1, "one processor");
    // Two groups; or, on the JVM device, enough indices for two threads.
    int n = device().info().type() == DeviceInfo.Type.JVM ? 4096 : 512;
    // Intel's runtime for CPUs keeps one of its processors for a thread that waits.
    boolean mayRunOneGroup =
        device().info().id().startsWith("opencl") && device().info().processors() == 2;
    assumeTrue(!mayRunOneGroup || meet(n, 200, LoopStrategy.HOST_ASYNC), "one group at a time");

    assertThat(meet(n, 5000, LoopStrategy.ATOMIC_BARRIER)).isTrue();
  }

  private boolean meet(int n, int attempts, LoopStrategy strategy) {
    DeviceBuffer<int[]> met = ints(0);
    Launch look = RENDEZVOUS.over(n).with(n, ints(0), met);
    Loop loop = Loop.upTo(attempts, look, STOP_IF_MET.over(1).with(met));

    int iterations = await(device().run(loop.withStrategy(strategy)));
    return await(met.read())[0] == iterations;
  }
}
