package io.kernelflux.internal.jvm;

import io.kernelflux.DeviceException;
import io.kernelflux.ElementType;
import io.kernelflux.GroupFunction;
import io.kernelflux.internal.compiler.tree.Unit;
import io.kernelflux.internal.spi.KernelCode;
import java.util.LinkedHashMap;
import java.util.Map;

/** Runs a group kernel's Java twin. */
final class TwinProgram extends JvmProgram {
  private final GroupFunction twin;
  private final Map<String, Integer> positions = new LinkedHashMap<>();

  TwinProgram(KernelCode code, GroupFunction twin) {
    super(code);
    if (kernel.substitutes().vendor() == null) {
      Unit unused = kernel.parse(kernel.lanes()); // So that every device gives one verdict.
    }
    this.twin = twin;
    kernel.parameters().forEach(parameter -> positions.put(parameter.name(), positions.size()));
  }

  @Override
  void run(JvmBinding launch, int from, int to, int iteration) {
    for (int group = from; group < to; group++) {
      try {
        twin.run(new View(launch, positions, group, iteration));
      } catch (Throwable failure) {
        throw new DeviceException(
            "Kernel " + kernel.name() + " failed in group " + group + ": " + failure, failure);
      }
    }
  }

  private record View(JvmBinding launch, Map<String, Integer> positions, int index, int iteration)
      implements GroupFunction.Group {
    @Override
    public int count() {
      return launch.groups;
    }

    @Override
    public void stop() {
      launch.stop(iteration);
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
      return launch.values[position];
    }
  }
}
