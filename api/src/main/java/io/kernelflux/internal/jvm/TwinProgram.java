package io.kernelflux.internal.jvm;

import io.kernelflux.DeviceException;
import io.kernelflux.ElementType;
import io.kernelflux.GroupFunction;
import io.kernelflux.internal.jvm.KernelProgram.Arguments;
import io.kernelflux.internal.kernel.KernelDefinition;
import java.util.LinkedHashMap;
import java.util.Map;

/** Runs a group kernel's Java twin. */
final class TwinRunner implements KernelProgram.Runner {
  private final KernelDefinition kernel;
  private final GroupFunction twin;
  private final Map<String, Integer> positions = new LinkedHashMap<>();

  TwinRunner(KernelDefinition kernel, GroupFunction twin) {
    this.kernel = kernel;
    this.twin = twin;
    kernel.parameters().forEach(parameter -> positions.put(parameter.name(), positions.size()));
  }

  @Override
  public void run(Arguments arguments, int from, int to, int iteration) {
    for (int group = from; group < to; group++) {
      try {
        twin.run(new View(arguments, positions, group, iteration));
      } catch (Throwable failure) {
        throw new DeviceException(
            "Kernel " + kernel.name() + " failed in group " + group + ": " + failure, failure);
      }
    }
  }

  private record View(Arguments arguments, Map<String, Integer> positions, int index, int iteration)
      implements GroupFunction.Group {
    @Override
    public int count() {
      return arguments.groups();
    }

    @Override
    public void stop() {
      arguments.stop(iteration);
    }

    @Override
    @SuppressWarnings("unchecked") // The caller's own cast refuses a wrong type.
    public <A> A array(String parameter, ElementType<A> type) {
      return (A) argument(parameter);
    }

    @Override
    public Number scalar(String parameter) {
      return (Number) argument(parameter);
    }

    private Object argument(String parameter) {
      Integer position = positions.get(parameter);
      if (position == null) {
        throw new IllegalArgumentException(
            "No parameter \"" + parameter + "\" among " + positions.keySet() + ".");
      }
      return arguments.values()[position];
    }
  }
}
