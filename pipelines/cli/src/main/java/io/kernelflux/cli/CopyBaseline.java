package io.kernelflux.cli;

import static io.kernelflux.ElementType.LONG;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceInfo;
import io.kernelflux.GroupFunction.Group;
import io.kernelflux.Job;
import io.kernelflux.Kernel;

/** The plainest way to move some bytes on a device, which no rearrangement of them can beat. */
final class CopyBaseline {
  /** The JVM device's own copy takes one thread, which would flatter work that takes them all. */
  private static final Kernel ON_ALL_THREADS =
      Kernel.of(
              """
              KERNEL void copy(int length, IN(long) from, OUT(long) to) {
                for (int i = GROUP * LANES + LANE; i < length; i += GROUPS * LANES) to[i] = from[i];
              }""")
          .withJavaTwin(CopyBaseline::copyShare);

  private CopyBaseline() {}

  static void record(Job job, DeviceBuffer<long[]> from, DeviceBuffer<long[]> to) {
    DeviceInfo device = from.device().info();
    if (device.type() == DeviceInfo.Type.JVM) {
      job.launch(ON_ALL_THREADS.groups(device.processors()).with((int) from.length(), from, to));
    } else {
      job.copy(from, 0, to, 0, from.length());
    }
  }

  private static void copyShare(Group group) {
    long length = group.scalar("length").longValue();
    int start = (int) (length * group.index() / group.count());
    int end = (int) (length * (group.index() + 1) / group.count());
    System.arraycopy(group.array("from", LONG), start, group.array("to", LONG), start, end - start);
  }
}
