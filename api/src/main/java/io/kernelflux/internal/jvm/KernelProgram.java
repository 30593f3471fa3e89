package io.kernelflux.internal.jvm;

import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Program;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One kernel on the JVM device. A part of its launch is a range of groups or of indices. */
abstract class KernelProgram implements Program {
  /** Enough for a slow thread's work to be taken over, and few enough to claim cheaply. */
  private static final int MAX_PARTS_PER_THREAD = 8;

  final KernelCode code;
  private final int threads;

  KernelProgram(KernelCode code, int threads) {
    this.code = code;
    this.threads = threads;
  }

  /** How many arguments come before a phase's control buffer. */
  abstract int argumentCount();

  @Override
  public abstract JvmBinding bind(int groups, List<Object> arguments);

  @Override
  public void unload() {}

  /** The arguments, with each buffer as its array. */
  Object[] unwrap(List<Object> arguments) {
    Object[] values = arguments.toArray();
    for (int i = 0; i < values.length; i++) {
      values[i] = values[i] instanceof JvmMemory memory ? memory.handle() : values[i];
    }
    return values;
  }

  int @Nullable [] control(Object[] values) {
    return code.phase() ? (int[]) values[argumentCount()] : null;
  }

  /** Cuts {@code size} groups or indices into parts of at least {@code grain}. */
  Split split(long size, int grain, int @Nullable [] control, Split.Body body) {
    int most = threads == 1 ? MAX_PARTS_PER_THREAD / 2 : MAX_PARTS_PER_THREAD * threads;
    return new Split((int) Math.max(1, Math.min(size / grain, most)), size, control, body);
  }
}
