package io.kernelflux.internal.stream;

import static java.util.Objects.requireNonNull;

import io.kernelflux.DeviceException;
import io.kernelflux.internal.kernel.LaunchDefinition;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Joins one job's launches to their loaded kernels, their memory, and their stream's faults. */
public final class Binder {
  private final Programs programs;
  private final UnaryOperator<Object> memoryOf;

  /** Null on the JVM device, where a failed check is an exception. */
  private final @Nullable FaultLog faults;

  private Set<Ticket> tickets = Set.of();
  private @Nullable Ticket latest;
  private int faultsSeen;

  Binder(Programs programs, UnaryOperator<Object> memoryOf, @Nullable FaultLog faults) {
    this.programs = programs;
    this.memoryOf = memoryOf;
    this.faults = faults;
  }

  public Program program(KernelCode code) {
    return programs.get(code);
  }

  /**
   * A launch's arguments as a driver takes them, in a list that may be added to. A checked kernel
   * also gets its buffers' lengths, the log and a ticket.
   */
  public List<Object> arguments(LaunchDefinition launch) {
    List<Object> arguments = new ArrayList<>(launch.arguments().size() + 1);
    for (Object argument : launch.arguments()) {
      arguments.add(memoryOf.apply(argument));
    }
    if (faults != null && launch.kernel().isChecked()) {
      launch.addLengthsTo(arguments);
      // Launches of one kernel in a row share a ticket, so the driver need not be told another.
      Ticket ticket =
          latest != null && latest.kernel == launch.kernel()
              ? latest
              : faults.issue(launch.kernel());
      latest = ticket;
      answerFor(List.of(ticket));
      arguments.add(requireNonNull(faults.memory()));
      arguments.add(ticket.number);
    }
    return arguments;
  }

  /** Prepares a launch that has groups to run, and is no loop's phase. */
  public Program.Binding bind(LaunchDefinition launch) {
    return program(launch.kernel().plainCode()).bind(launch.groups(), arguments(launch));
  }

  /** Prepares a phase of the loop with this control buffer. */
  public Program.Binding bindPhase(LaunchDefinition phase, Memory control) {
    KernelCode code = phase.kernel().phaseCode();
    List<Object> arguments = arguments(phase);
    if (code.phase()) {
      arguments.add(control);
    }
    return program(code).bind(phase.groups(), arguments);
  }

  /** A binder for launches that outlive the job, and so have tickets of their own. */
  public Binder apart() {
    return new Binder(programs, memoryOf, faults);
  }

  public Set<Ticket> tickets() {
    return tickets;
  }

  /** Makes the job fail if a launch with one of these tickets does. */
  public void answerFor(Collection<Ticket> more) {
    if (faults == null || more.isEmpty()) {
      return;
    }
    if (tickets.isEmpty()) {
      faultsSeen = faults.count();
      tickets = new HashSet<>();
    }
    tickets.addAll(more);
  }

  void noteLaunch() {
    if (faults != null && !tickets.isEmpty()) {
      faults.noteCheckedLaunch();
    }
  }

  /** The job's first failed check, as of the latest fence. */
  @Nullable DeviceException failedCheck() {
    if (faults == null || tickets.isEmpty()) {
      return null;
    }
    DeviceException fault = faults.faultOf(tickets, faultsSeen);
    faultsSeen = faults.count();
    return fault;
  }
}
