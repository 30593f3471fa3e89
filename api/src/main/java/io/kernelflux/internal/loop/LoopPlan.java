package io.kernelflux.internal.loop;

import io.kernelflux.DeviceInfo;
import io.kernelflux.LoopStrategy;
import io.kernelflux.internal.kernel.KernelDefinition;
import io.kernelflux.internal.kernel.LaunchDefinition;
import io.kernelflux.internal.kernel.Lists;
import io.kernelflux.internal.kernel.LoopDefinition;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program.Binding;
import io.kernelflux.internal.stream.Submission;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A loop with its strategy settled for one device. Immutable. */
public final class LoopPlan {
  final LoopDefinition loop;
  final LoopStrategy strategy;
  private final DeviceInfo device;
  private final List<LaunchDefinition> phases;
  private final long largestOperandBytes;

  /** The kernel that runs a chunk, unless each phase is a kernel of its own. */
  private final @Nullable KernelCode chunkCode;

  public LoopPlan(LoopDefinition loop, DeviceInfo device) {
    this.loop = loop;
    this.device = device;
    this.phases = new ArrayList<>(loop.phases());
    phases.removeIf(phase -> phase.groups() == 0);
    StrategyChoice choice = new StrategyChoice(device, loop.bound(), phases);
    this.strategy = choice.settle(loop.strategy());
    this.largestOperandBytes = choice.largestOperandBytes();
    this.chunkCode =
        isByHost() || device.type() == DeviceInfo.Type.JVM
            ? null
            : KernelDefinition.chunkCode(Lists.map(phases, LaunchDefinition::kernel), strategy);
  }

  /** The kernels that its iterations need. */
  public List<KernelCode> kernels() {
    return chunkCode != null
        ? List.of(chunkCode)
        : Lists.map(phases, phase -> phase.kernel().phaseCode());
  }

  Iterations begin(Submission submission, Memory control) {
    if (chunkCode != null) {
      ChunkKernel kernel = new ChunkKernel(submission, chunkCode, phases, control);
      return strategy == LoopStrategy.DEVICE_LAUNCH
          ? new DeviceLaunch(kernel, phases.size())
          : new DeviceBarrier(kernel, device, phases);
    }
    List<Binding> bound = Lists.map(phases, phase -> submission.binder().bindPhase(phase, control));
    if (strategy == LoopStrategy.HOST_SYNC) {
      return new HostSync(submission, bound);
    }
    return isByHost()
        ? new HostAsync(submission, bound, control)
        : new JvmBarrier(submission, bound, control);
  }

  ChunkSizer newSizer() {
    return new ChunkSizer(largestOperandBytes, device.type() == DeviceInfo.Type.GPU);
  }

  private boolean isByHost() {
    return strategy == LoopStrategy.HOST_ASYNC
        || strategy == LoopStrategy.HOST_SYNC
        || phases.isEmpty();
  }
}
