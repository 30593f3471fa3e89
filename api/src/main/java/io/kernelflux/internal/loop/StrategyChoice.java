package io.kernelflux.internal.loop;

import static io.kernelflux.LoopStrategy.ATOMIC_BARRIER;
import static io.kernelflux.LoopStrategy.AUTO;
import static io.kernelflux.LoopStrategy.HOST_ASYNC;
import static io.kernelflux.LoopStrategy.NATIVE_BARRIER;

import io.kernelflux.DeviceInfo;
import io.kernelflux.LoopStrategy;
import io.kernelflux.internal.kernel.KernelDefinition;
import io.kernelflux.internal.kernel.LaunchDefinition;
import java.util.List;
import java.util.stream.Collectors;

/**
 * Settles a loop's strategy. A barrier saves a launch for each phase, but runs large phases less
 * well, and on a native device it is one more kernel to compile.
 *
 * @param phases those that have anything to run
 */
record StrategyChoice(DeviceInfo device, int bound, List<LaunchDefinition> phases) {
  /** Beyond this, a phase takes the JVM device many times as long as its launch does. */
  private static final long JVM_SMALL_OPERAND_BYTES = 64 << 10;

  /** Beyond this, a phase takes an OpenCL CPU many times as long as its launch does. */
  private static final int CPU_FEW_INDICES = 4096;

  /** PoCL compiles a barrier kernel of two phases in a second or so, and one of more in several. */
  private static final int CPU_FEW_PHASES = 2;

  /** At 5 µs each, so many launches take as long as that second of compiling. */
  private static final long CPU_LAUNCHES_WORTH_COMPILING = 250_000;

  /**
   * A GPU takes longer to pass over this much than the host takes to launch. A barrier then saves
   * nothing, and its one kernel gives every phase the registers of the greediest.
   */
  private static final long GPU_BYTES_THAT_HIDE_A_LAUNCH = 64L << 20;

  /**
   * A barrier's one kernel takes the parameters of all phases, of which older GPUs allow 4 KiB, and
   * takes seconds to compile.
   */
  private static final int GPU_FEW_PHASES = 12;

  LoopStrategy settle(LoopStrategy asked) {
    List<LoopStrategy> supported = device.strategies();
    if (asked == AUTO) {
      LoopStrategy favoured = favoured();
      return supported.contains(favoured) && (!hasVendorPhase() || suitsPhases(favoured))
          ? favoured
          : first();
    }
    if (!supported.contains(asked)) {
      String names = supported.stream().map(Enum::name).collect(Collectors.joining(", "));
      throw new IllegalArgumentException(
          "Device \"%s\" cannot run loop strategy %s. Use AUTO, or one of: %s."
              .formatted(device.id(), asked, names));
    }
    if (!suitsPhases(asked)) {
      throw new IllegalArgumentException(
          hasVendorPhase()
              ? "A loop with a vendor's kernel takes HOST_SYNC or, if no phase says STOP, HOST_ASYNC."
              : asked + " runs all phases in one launch, so give them the same number of lanes.");
    }
    return asked;
  }

  /** The largest buffer or constant of any phase. */
  long largestOperandBytes() {
    long largest = 0;
    for (LaunchDefinition phase : phases) {
      largest = Math.max(largest, phase.largestOperandBytes());
    }
    return largest;
  }

  private LoopStrategy favoured() {
    return switch (device.type()) {
      case JVM ->
          largestOperandBytes() <= JVM_SMALL_OPERAND_BYTES || takesOneThread()
              ? ATOMIC_BARRIER
              : HOST_ASYNC;
      case CPU -> repaysCompiling() && suitsPhases(ATOMIC_BARRIER) ? ATOMIC_BARRIER : HOST_ASYNC;
      case GPU ->
          largestOperandBytes() > GPU_BYTES_THAT_HIDE_A_LAUNCH || phases.size() > GPU_FEW_PHASES
              ? HOST_ASYNC
              : first();
    };
  }

  /** If so, no thread spins at a barrier or loses its share of the data to another. */
  private boolean takesOneThread() {
    return device.processors() == 1 || phases.stream().allMatch(phase -> phase.groups() == 1);
  }

  private LoopStrategy first() {
    return device.strategies().stream().filter(this::suitsPhases).findFirst().orElseThrow();
  }

  private boolean repaysCompiling() {
    return phases.size() <= CPU_FEW_PHASES
        && (long) bound * phases.size() >= CPU_LAUNCHES_WORTH_COMPILING
        && phases.stream().allMatch(StrategyChoice::isSmallAndSureToRun);
  }

  /** A group kernel's own barriers would multiply the time to compile. */
  private static boolean isSmallAndSureToRun(LaunchDefinition phase) {
    KernelDefinition kernel = phase.kernel();
    return kernel.isIndexed()
        && (long) phase.groups() * kernel.lanes() <= CPU_FEW_INDICES
        && !kernel.mayStop();
  }

  private boolean hasVendorPhase() {
    for (LaunchDefinition phase : phases) {
      if (phase.kernel().substitutes().vendor() != null) {
        return true;
      }
    }
    return false;
  }

  private boolean suitsPhases(LoopStrategy candidate) {
    // A vendor's kernel cannot be joined with others, nor skip itself once the loop has stopped.
    if (hasVendorPhase()) {
      return candidate == LoopStrategy.HOST_SYNC
          || (candidate == HOST_ASYNC
              && phases.stream().noneMatch(phase -> phase.kernel().mayStop()));
    }
    boolean oneLaunch = candidate == NATIVE_BARRIER || candidate == ATOMIC_BARRIER;
    return !oneLaunch
        || phases.stream().map(phase -> phase.kernel().lanes()).distinct().count() < 2;
  }
}
