package io.kernelflux.internal.loop;

import io.kernelflux.internal.kernel.LaunchDefinition;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.LoopControl;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.internal.stream.Submission;
import java.util.ArrayList;
import java.util.List;

/** The generated kernel that runs all of a loop's phases, for a chunk of iterations. */
final class ChunkKernel {
  final Program program;
  private final Submission submission;
  private final Memory control;
  private final List<Object> phaseArguments = new ArrayList<>();

  ChunkKernel(
      Submission submission, KernelCode code, List<LaunchDefinition> phases, Memory control) {
    this.submission = submission;
    this.program = submission.binder().program(code);
    this.control = control;
    for (LaunchDefinition phase : phases) {
      phaseArguments.add(phase.groups());
      phaseArguments.addAll(submission.binder().arguments(phase));
    }
  }

  /** Launches it. {@code barrier} holds the groups to expect, the patience and the spin limit. */
  void launch(int groups, int first, int count, List<Object> barrier) {
    List<Object> arguments = new ArrayList<>(phaseArguments);
    arguments.add(control);
    arguments.add(count);
    arguments.addAll(barrier);
    submission.stream()
        .fill(control, LoopControl.TICKETS, LoopControl.LENGTH - LoopControl.TICKETS, 0);
    submission.launch(program.bind(groups, arguments), first);
  }
}
