package io.kernelflux.internal.jvm;

import io.kernelflux.DeviceException;
import io.kernelflux.ElementType;
import io.kernelflux.GroupFunction;
import io.kernelflux.internal.spi.KernelCode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A group kernel's Java twin. */
final class TwinProgram extends KernelProgram {
  private final GroupFunction twin;
  private final Map<String, Integer> positions = new HashMap<>();

  TwinProgram(KernelCode code, GroupFunction twin, int threads) {
    super(code, threads);
    this.twin = twin;
    code.parameters().forEach(name -> positions.put(name, positions.size()));
  }

  @Override
  int argumentCount() {
    return code.parameters().size();
  }

  @Override
  public JvmBinding bind(int groups, List<Object> arguments) {
    Object[] values = unwrap(arguments);
    int[] control = control(values);
    Split byGroups =
        split(
            groups,
            1,
            control,
            (from, to, iteration) -> {
              for (int group = from; group < to; group++) {
                run(new View(values, control, group, groups, iteration));
              }
            });
    return () -> byGroups;
  }

  private void run(View group) {
    try {
      twin.run(group);
    } catch (Throwable failure) {
      throw new DeviceException(
          "Kernel " + code.entry() + " failed in group " + group.index + ": " + failure, failure);
    }
  }

  private final class View implements GroupFunction.Group {
    private final Object[] values;
    private final int @Nullable [] control;
    private final int index;
    private final int count;
    private final int iteration;

    View(Object[] values, int @Nullable [] control, int index, int count, int iteration) {
      this.values = values;
      this.control = control;
      this.index = index;
      this.count = count;
      this.iteration = iteration;
    }

    @Override
    public int index() {
      return index;
    }

    @Override
    public int count() {
      return count;
    }

    @Override
    public int iteration() {
      return iteration;
    }

    @Override
    public void stop() {
      IndexFunction.kf_stop(control, iteration);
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
            "No parameter \"" + parameter + "\" among " + code.parameters() + ".");
      }
      return values[position];
    }
  }
}
