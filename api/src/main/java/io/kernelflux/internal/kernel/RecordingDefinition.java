package io.kernelflux.internal.kernel;

import io.kernelflux.Launch;
import io.kernelflux.Recording;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The one implementation of {@link Recording}. It is summed up once, to be cheap to replay. */
public final class RecordingDefinition implements Recording {
  final JobShape shape = new JobShape();

  private final List<LaunchDefinition> launches;
  private final Set<LaunchDefinition.Operand> operands = new LinkedHashSet<>();
  private final Set<ConstantDefinition<?>> constants = new LinkedHashSet<>();
  private final Set<KernelDefinition> kernels = new LinkedHashSet<>();

  public RecordingDefinition(List<Launch> given) {
    launches = given.stream().map(LaunchDefinition.class::cast).toList();
    for (LaunchDefinition launch : launches) {
      operands.addAll(launch.operands());
      constants.addAll(launch.constants());
      kernels.add(launch.kernel());
      shape.add(launch);
    }
  }

  @Override
  public List<Launch> launches() {
    return Collections.unmodifiableList(launches);
  }

  public List<LaunchDefinition> definitions() {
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
