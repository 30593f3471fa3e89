package io.kernelflux.internal.runtime;

import io.kernelflux.DeviceInfo;
import io.kernelflux.LoopStrategy;
import io.kernelflux.internal.kernel.ConstantDefinition;
import io.kernelflux.internal.kernel.KernelDefinition;
import io.kernelflux.internal.kernel.LaunchDefinition;
import io.kernelflux.internal.kernel.LoopDefinition;
import io.kernelflux.internal.spi.KernelCode;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A loop with its strategy settled for one device. Immutable. */
final class LoopPlan {
  /**
   * A GPU takes longer to pass over this much than the host takes to launch. A barrier then saves
   * nothing, and its one kernel gives every phase the registers of the greediest.
   */
  private static final long BYTES_THAT_HIDE_A_LAUNCH = 64L << 20;

  final LoopDefinition loop;
  final LoopStrategy strategy;
  private final DeviceInfo device;
  private final List<LaunchDefinition> phases;

  /** The kernel that runs a chunk, unless the host launches each phase. */
  private final @Nullable KernelCode chunkCode;

  LoopPlan(LoopDefinition loop, DeviceInfo device) {
    this.loop = loop;
    this.device = device;
    this.phases = loop.phases().stream().filter(phase -> phase.groups() > 0).toList();
    this.strategy = choose(loop.strategy());
    boolean byHost = strategy == LoopStrategy.HOST_ASYNC || strategy == LoopStrategy.HOST_SYNC;
    this.chunkCode =
        byHost || phases.isEmpty()
            ? null
            : KernelDefinition.chunkCode(
                phases.stream().map(LaunchDefinition::kernel).toList(), strategy);
  }

  /** The kernels that its iterations need. */
  List<KernelCode> kernels() {
    return chunkCode != null
        ? List.of(chunkCode)
        : phases.stream().map(phase -> phase.kernel().phaseCode()).toList();
  }

  Iterations begin(Submission submission, Allocation control) {
    return chunkCode != null
        ? new DeviceIterations(submission, device, chunkCode, phases, control)
        : new HostIterations(submission, submission.bind(phases, control), control);
  }

  ChunkSizer newSizer() {
    return new ChunkSizer(largestOperandBytes(), isOnGpu());
  }

  private boolean isOnGpu() {
    return device.type() == DeviceInfo.Type.GPU;
  }

  private long largestOperandBytes() {
    long largest = 0;
    for (LaunchDefinition phase : phases) {
      for (LaunchDefinition.Operand operand : phase.operands()) {
        largest = Math.max(largest, operand.buffer().length() * operand.buffer().type().bytes());
      }
      for (ConstantDefinition<?> constant : phase.constants()) {
        largest = Math.max(largest, constant.bytes());
      }
    }
    return largest;
  }

  private LoopStrategy choose(LoopStrategy asked) {
    List<LoopStrategy> supported = device.strategies();
    if (asked == LoopStrategy.AUTO) {
      return isOnGpu() && largestOperandBytes() > BYTES_THAT_HIDE_A_LAUNCH
          ? LoopStrategy.HOST_ASYNC
          : supported.stream().filter(this::suitsPhases).findFirst().orElseThrow();
    }
    if (!supported.contains(asked)) {
      String names = supported.stream().map(Enum::name).collect(Collectors.joining(", "));
      throw new IllegalArgumentException(
          "Device \"%s\" cannot run loop strategy %s. Use AUTO, or one of: %s."
              .formatted(device.id(), asked, names));
    }
    if (!suitsPhases(asked)) {
      throw new IllegalArgumentException(
          asked + " runs all phases in one launch, so give them the same number of lanes.");
    }
    return asked;
  }

  private boolean suitsPhases(LoopStrategy candidate) {
    boolean oneLaunch =
        candidate == LoopStrategy.NATIVE_BARRIER || candidate == LoopStrategy.ATOMIC_BARRIER;
    return !oneLaunch
        || phases.stream().map(phase -> phase.kernel().lanes()).distinct().count() < 2;
  }
}
