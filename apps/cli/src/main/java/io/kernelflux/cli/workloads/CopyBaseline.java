package io.kernelflux.cli.workloads;

import static io.kernelflux.ElementType.LONG;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceInfo;
import io.kernelflux.Job;
import io.kernelflux.Kernel;
import java.util.stream.IntStream;
import reactor.core.publisher.Mono;

/** The plainest way to move some bytes on a device, which no rearrangement of them can beat. */
public final class CopyBaseline {
  /** The JVM device's own copy takes one thread, which would flatter work that takes them all. */
  private static final Kernel ON_ALL_THREADS =
      Kernel.of(
              """
              FUNCTION void copyRange(IN(long) from, OUT(long) to, int start, int end) {
                  for (int i = start; i < end; i++) to[i] = from[i];
              }
              KERNEL void copy(long words, IN(long) from, OUT(long) to) {
                  copyRange(from, to, words * GROUP / GROUPS, words * (GROUP + 1) / GROUPS);
              }""")
          .withLanes(1)
          .withJavaFunctions(CopyBaseline.class);

  private CopyBaseline() {}

  /** A chain of copies, each of which reads half of the bytes and writes the other half. */
  public static Workload moving(Device device, long bytes, int steps) {
    long words = (bytes / 2 + Long.BYTES - 1) / Long.BYTES;
    DeviceBuffer<long[]> from = Workload.await(device.allocate(LONG, words));
    DeviceBuffer<long[]> to = Workload.await(device.allocate(LONG, words));
    from.fill(1).block(); // Pages that were never written are all one page of zeros.
    return Workload.of(
            device.execute(job -> IntStream.range(0, steps).forEach(i -> record(job, from, to))))
        .inSteps(steps)
        .with(Workload.LAUNCHES, 1)
        .with(Workload.BYTES, 2 * words * Long.BYTES)
        .releasedBy(Mono.when(from.close(), to.close()));
  }

  /** The kernel's function on the JVM. A baseline must be the fastest copy that there is. */
  public static void copyRange(long[] from, long[] to, int start, int end) {
    System.arraycopy(from, start, to, start, end - start);
  }

  private static void record(Job job, DeviceBuffer<long[]> from, DeviceBuffer<long[]> to) {
    if (job.device().info().type() == DeviceInfo.Type.JVM) {
      job.launch(
          ON_ALL_THREADS.groups(job.device().info().processors()).with(from.length(), from, to));
    } else {
      job.copy(from, 0, to, 0, from.length());
    }
  }
}
