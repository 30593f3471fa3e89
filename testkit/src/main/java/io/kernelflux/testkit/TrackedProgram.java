package io.kernelflux.testkit;

import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.spi.Program;
import io.kernelflux.testkit.Handles.Handle;
import java.util.List;

/** The JVM driver's program, with its entry in the account. */
record TrackedProgram(Program real, String kernel, Handle handle, Controls controls)
    implements Program {

  /** Bound only when it runs, which is when its handles must still be live. */
  record LateBinding(TrackedProgram program, int groups, List<Object> arguments)
      implements Binding {

    Binding use() {
      program.handle.use();
      return program.real.bind(groups, arguments.stream().map(LateBinding::unwrap).toList());
    }

    private static Object unwrap(Object argument) {
      return argument instanceof Memory memory ? TrackedMemory.use(memory) : argument;
    }
  }

  @Override
  public Binding bind(int groups, List<Object> arguments) {
    return new LateBinding(this, groups, List.copyOf(arguments));
  }

  @Override
  public void unload() {
    handle.release();
    real.unload();
    controls.requireDevice();
  }
}
