package io.kernelflux.internal.loop;

import io.kernelflux.DeviceInfo;
import io.kernelflux.internal.kernel.LaunchDefinition;
import io.kernelflux.internal.spi.LoopControl;
import java.util.List;

/**
 * {@code NATIVE_BARRIER} and {@code ATOMIC_BARRIER} on a native device: one launch runs a chunk,
 * with a barrier of all groups between its phases. They differ only in that kernel.
 */
final class DeviceBarrier implements Iterations {
  private static final int MAX_GROUPS = 1 << 16;

  /** A CPU's driver gives a thread many groups at once, so all get some only if there are many. */
  private static final int GROUPS_PER_CPU_THREAD = 64;

  // A spin takes about a nanosecond on a CPU, and a few hundred on a GPU.
  private static final int CPU_PATIENCE = 1 << 23;
  private static final int GPU_PATIENCE = 1 << 8;
  private static final long CPU_SPIN_LIMIT = 1L << 36;
  private static final long GPU_SPIN_LIMIT = 1L << 27;
  private static final int MOST_OVER_LEAST_PATIENCE = 64;

  private final ChunkKernel kernel;
  private final int groups;
  private final int expectedGroups;
  private final long spinLimit;
  private final int mostPatience;

  /** For how many spins the first group waits for the others to start. */
  private int patience;

  DeviceBarrier(ChunkKernel kernel, DeviceInfo device, List<LaunchDefinition> phases) {
    this.kernel = kernel;
    boolean gpu = device.type() == DeviceInfo.Type.GPU;
    int wanted = phases.stream().mapToInt(LaunchDefinition::groups).max().orElseThrow();
    int resident = kernel.program.residentGroups();
    expectedGroups = Math.min(wanted, resident > 0 ? resident : device.processors());
    if (resident > 0) {
      // Any more would start only when the chunk is over, and delay its end.
      groups = expectedGroups;
    } else {
      int least = gpu || expectedGroups == 1 ? 1 : GROUPS_PER_CPU_THREAD * device.processors();
      groups = Math.min(Math.max(wanted, least), MAX_GROUPS);
    }
    spinLimit = Long.getLong("kernelflux.barrierSpins", gpu ? GPU_SPIN_LIMIT : CPU_SPIN_LIMIT);
    mostPatience = gpu ? GPU_PATIENCE : CPU_PATIENCE;
    patience = mostPatience;
  }

  @Override
  public void enqueue(int first, int count) {
    kernel.launch(groups, first, count, List.of(expectedGroups, patience, spinLimit));
  }

  /** Some drivers never run so many groups, and waiting for them would be most of every chunk. */
  @Override
  public void chunkEnded(int[] control) {
    patience =
        control[LoopControl.MEMBERS] >= expectedGroups
            ? mostPatience
            : Math.max(patience / 2, mostPatience / MOST_OVER_LEAST_PATIENCE);
  }
}
