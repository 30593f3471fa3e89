package io.kernelflux.internal.jvm;

import io.kernelflux.DeviceException;
import io.kernelflux.ElementType;
import io.kernelflux.GroupFunction;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Program;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A kernel's Java twin. */
final class TwinProgram implements Program {
  private final KernelCode code;
  private final GroupFunction twin;

  TwinProgram(KernelCode code, GroupFunction twin) {
    this.code = code;
    this.twin = twin;
  }

  @Override
  public Binding bind(int groups, List<Object> arguments) {
    return new Bound(groups, arguments);
  }

  @Override
  public void unload() {}

  /** The twin with its arguments. */
  final class Bound implements Binding {
    private final int groups;
    private final Map<String, Object> byName = new HashMap<>();
    private final int @Nullable [] control;

    private Bound(int groups, List<Object> arguments) {
      this.groups = groups;
      List<String> names = code.parameters();
      for (int i = 0; i < names.size(); i++) {
        Object argument = arguments.get(i);
        byName.put(names.get(i), argument instanceof JvmMemory memory ? memory.array() : argument);
      }
      control = code.phase() ? (int[]) ((JvmMemory) arguments.get(names.size())).array() : null;
    }

    int groups() {
      return groups;
    }

    void run(int group, int iteration) {
      // The same protocol as the guard that native phases are given.
      if (control != null && control[iteration & 1] != 0) {
        control[~iteration & 1] = control[iteration & 1];
        return;
      }
      try {
        twin.run(new View(group, iteration));
      } catch (Throwable failure) {
        throw new DeviceException(
            "Kernel " + code.entry() + " failed in group " + group + ": " + failure, failure);
      }
    }

    private final class View implements GroupFunction.Group {
      private final int index;
      private final int iteration;

      View(int index, int iteration) {
        this.index = index;
        this.iteration = iteration;
      }

      @Override
      public int index() {
        return index;
      }

      @Override
      public int count() {
        return groups;
      }

      @Override
      public int iteration() {
        return iteration;
      }

      @Override
      public void stop() {
        if (control != null) {
          control[~iteration & 1] = iteration + 1;
        }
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
        Object argument = byName.get(parameter);
        if (argument == null) {
          throw new IllegalArgumentException(
              "No parameter \"" + parameter + "\" among " + code.parameters() + ".");
        }
        return argument;
      }
    }
  }
}
