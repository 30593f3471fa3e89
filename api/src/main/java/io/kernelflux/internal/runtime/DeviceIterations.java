package io.kernelflux.internal.runtime;

import io.kernelflux.DeviceInfo;
import io.kernelflux.internal.kernel.LaunchDefinition;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.KernelCode.Needs;
import io.kernelflux.internal.spi.LoopControl;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import java.util.ArrayList;
import java.util.List;

/** One launch runs a whole chunk: by a barrier, or by launches from the device. */
final class DeviceIterations implements Iterations {
  private static final int SHORTEST_USEFUL_CHUNK = 8;
  private static final int MAX_GROUPS = 1 << 16;

  /**
   * A chunk's launches from the device are all pending until it ends. A CUDA context allows 2,048,
   * for all the streams of all the devices and libraries that share it.
   */
  private static final int MAX_PENDING_LAUNCHES = 64;

  /** A CPU's driver gives a thread many groups at once, so all get some only if there are many. */
  private static final int GROUPS_PER_CPU_THREAD = 64;

  // A spin takes about a nanosecond on a CPU, and a few hundred on a GPU.
  private static final int CPU_PATIENCE = 1 << 23;
  private static final int GPU_PATIENCE = 1 << 8;
  private static final long CPU_SPIN_LIMIT = 1L << 36;
  private static final long GPU_SPIN_LIMIT = 1L << 27;

  private final Submission submission;
  private final Program program;
  private final Memory control;
  private final List<Object> phaseArguments = new ArrayList<>();
  private final int expected;
  private final Patience patience;
  private final long spinLimit;
  private final int groups;
  private final int mostIterations;

  DeviceIterations(
      Submission submission,
      DeviceInfo device,
      KernelCode code,
      List<LaunchDefinition> phases,
      Allocation control) {
    this.submission = submission;
    this.program = submission.program(code);
    this.control = control.requireMemory();
    int wanted = 1;
    for (LaunchDefinition phase : phases) {
      phaseArguments.add(phase.groups());
      phaseArguments.addAll(submission.arguments(phase));
      wanted = Math.max(wanted, phase.groups());
    }
    boolean gpu = device.type() == DeviceInfo.Type.GPU;
    int resident = program.residentGroups() > 0 ? program.residentGroups() : device.processors();
    expected = Math.min(wanted, resident);
    boolean launches = code.needs() == Needs.DEVICE_RUNTIME;
    mostIterations =
        launches ? Math.max(1, MAX_PENDING_LAUNCHES / (phases.size() + 1)) : Integer.MAX_VALUE;
    if (launches) {
      groups = 1;
    } else if (program.residentGroups() > 0) {
      // Any more would start only when the chunk is over, and delay its end.
      groups = expected;
    } else {
      int least = gpu || expected == 1 ? 1 : GROUPS_PER_CPU_THREAD * resident;
      groups = Math.min(Math.max(wanted, least), MAX_GROUPS);
    }
    spinLimit = Long.getLong("kernelflux.barrierSpins", gpu ? GPU_SPIN_LIMIT : CPU_SPIN_LIMIT);
    patience = new Patience(gpu ? GPU_PATIENCE : CPU_PATIENCE);
  }

  /** Nothing is wasted after the stop flag is set, so chunks double while time allows. */
  static int doubling(int enqueuedSoFar) {
    return Math.max(SHORTEST_USEFUL_CHUNK, enqueuedSoFar);
  }

  @Override
  public int longestChunk(int enqueuedSoFar) {
    return Math.min(doubling(enqueuedSoFar), mostIterations);
  }

  @Override
  public void chunkEnded(int[] flags) {
    patience.pollEnded(flags[LoopControl.MEMBERS] >= expected);
  }

  @Override
  public void enqueue(int first, int count) {
    List<Object> arguments = new ArrayList<>(phaseArguments);
    arguments.add(control);
    arguments.add(count);
    arguments.addAll(List.of(expected, patience.spins(), spinLimit));
    submission.stream()
        .fill(control, LoopControl.TICKETS, LoopControl.LENGTH - LoopControl.TICKETS, 0);
    submission.launch(program.bind(groups, arguments), first);
  }
}
