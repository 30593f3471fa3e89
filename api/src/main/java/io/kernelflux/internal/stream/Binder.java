package io.kernelflux.internal.stream;

import io.kernelflux.internal.kernel.LaunchDefinition;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;

/** Joins launches to their loaded kernels and their memory. */
public final class Binder {
  private final Programs programs;
  private final UnaryOperator<Object> memoryOf;

  /**
   * {@code memoryOf} turns a buffer or a constant into its memory, and leaves a number as it is.
   */
  public Binder(Programs programs, UnaryOperator<Object> memoryOf) {
    this.programs = programs;
    this.memoryOf = memoryOf;
  }

  public Program program(KernelCode code) {
    return programs.get(code);
  }

  /** A launch's arguments as a driver takes them, in a list that may be added to. */
  public List<Object> arguments(LaunchDefinition launch) {
    List<Object> arguments = new ArrayList<>(launch.arguments().size() + 1);
    for (Object argument : launch.arguments()) {
      arguments.add(memoryOf.apply(argument));
    }
    return arguments;
  }

  /** Prepares a launch that has groups to run, and is no loop's phase. */
  public Program.Binding bind(LaunchDefinition launch) {
    return program(launch.kernel().plainCode()).bind(launch.groups(), arguments(launch));
  }

  /** Prepares a phase of the loop with this control buffer. */
  public Program.Binding bindPhase(LaunchDefinition phase, Memory control) {
    List<Object> arguments = arguments(phase);
    arguments.add(control);
    return program(phase.kernel().phaseCode()).bind(phase.groups(), arguments);
  }
}
