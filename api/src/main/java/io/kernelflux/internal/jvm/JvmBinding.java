package io.kernelflux.internal.jvm;

import io.kernelflux.internal.spi.LoopControl;
import io.kernelflux.internal.spi.Program;
import org.jspecify.annotations.Nullable;

/** A launch on the JVM device. Different threads may run equal parts of it at once. */
final class JvmBinding implements Program.Binding {
  /** The arguments, with each buffer as its array. */
  final Object[] values;

  final int groups;

  private final JvmProgram program;
  private final int size;
  private final int @Nullable [] control;

  /**
   * Binds the program.
   *
   * @param size how many indices it has or, for a group kernel, groups
   * @param control the loop's, if the launch is a phase
   */
  JvmBinding(JvmProgram program, Object[] values, int groups, int size, int @Nullable [] control) {
    this.program = program;
    this.values = values;
    this.groups = groups;
    this.size = size;
    this.control = control;
  }

  /** How many parts to cut it into, by what is known of the kernel's speed by now. */
  int parts(int most) {
    return Math.max(1, Math.min(size / program.grain, most));
  }

  /** Runs a part, unless it belongs to an iteration after its loop's last. */
  void run(int part, int parts, int offset) {
    int iteration = control == null ? 0 : control[LoopControl.ITERATION_BASE] + offset;
    if (control == null || !LoopControl.skips(control, iteration)) {
      program.run(this, startOf(part, parts), startOf(part + 1, parts), iteration);
    }
  }

  void stop(int iteration) {
    if (control != null) {
      LoopControl.stop(control, iteration);
    }
  }

  /** Most short launches have one part, and a division would be much of their time. */
  private int startOf(int part, int parts) {
    return parts == 1 ? part * size : (int) ((long) part * size / parts);
  }
}
