package io.kernelflux.internal.kernel;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** A recording, as the library sees it. It is summed up once, to be cheap to replay. */
public final class RecordingDefinition {
  final JobShape shape = new JobShape();

  private final List<LaunchDefinition> launches;
  private final Set<LaunchDefinition.Operand> operands = new LinkedHashSet<>();
  private final Set<ConstantDefinition<?>> constants = new LinkedHashSet<>();
  private final Set<KernelDefinition> kernels = new LinkedHashSet<>();

  public RecordingDefinition(List<LaunchDefinition> launches) {
    this.launches = launches;
    for (LaunchDefinition launch : launches) {
      operands.addAll(launch.operands());
      constants.addAll(launch.constants());
      kernels.add(launch.kernel());
      shape.add(launch);
    }
  }

  public List<LaunchDefinition> launches() {
    return launches;
  }

  /** Each way in which a buffer is used, once, in order of first use. */
  public Set<LaunchDefinition.Operand> operands() {
    return operands;
  }

  public Set<ConstantDefinition<?>> constants() {
    return constants;
  }

  public Set<KernelDefinition> kernels() {
    return kernels;
  }
}
