package io.kernelflux.opencl.internal;

import io.kernelflux.internal.spi.Program;
import java.util.Arrays;
import java.util.List;
import org.jocl.CL;
import org.jocl.cl_command_queue;
import org.jocl.cl_kernel;
import org.jspecify.annotations.Nullable;

/**
 * A kernel object. It keeps its arguments between launches, so only those that differ are set.
 * Every stream may share it, because all launches come from one thread.
 */
final class OpenClProgram implements Program {
  private final cl_kernel kernel;
  private final int lanes;
  private final boolean phase;
  private @Nullable Argument[] current = {};
  private boolean accepted;

  OpenClProgram(cl_kernel kernel, int lanes, boolean phase) {
    this.kernel = kernel;
    this.lanes = lanes;
    this.phase = phase;
  }

  @Override
  public Binding bind(int groups, List<Object> arguments) {
    return new Launch(groups, arguments);
  }

  @Override
  public void unload() {
    Calls.check("clReleaseKernel", () -> CL.clReleaseKernel(kernel));
  }

  private void set(int index, Argument argument) {
    if (index >= current.length) {
      current = Arrays.copyOf(current, index + 1);
    }
    if (!argument.equals(current[index])) {
      current[index] = null; // Unknown, if the call fails.
      DirectCalls.setArgument(kernel, index, argument);
      current[index] = argument;
    }
  }

  /** This kernel with its geometry and arguments. */
  final class Launch implements Binding {
    private final int groups;
    private final Argument[] arguments;

    private Launch(int groups, List<Object> values) {
      this.groups = groups;
      arguments = new Argument[values.size()];
      Arrays.setAll(arguments, i -> Argument.of(values.get(i)));
    }

    /**
     * A kernel that the driver may yet refuse is not, so that its own job alone gets the error. Nor
     * is a loop's phase, which already comes in a burst.
     */
    boolean mayBeHeldBack() {
      return accepted && !phase;
    }

    void enqueue(cl_command_queue queue, int iteration, Commands commands) {
      for (int i = 0; i < arguments.length; i++) {
        set(i, arguments[i]);
      }
      if (phase) {
        set(arguments.length, new Argument.Scalar(Integer.BYTES, iteration));
      }
      commands.add(DirectCalls.launch(queue, kernel, groups, lanes));
      accepted = true;
    }
  }
}
