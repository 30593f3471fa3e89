package io.kernelflux.internal.jvm;

import io.kernelflux.GroupFunction;
import io.kernelflux.internal.kernel.KernelDefinition;
import io.kernelflux.internal.kernel.Renderer;
import io.kernelflux.internal.kernel.VendorCode;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.Program;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;

/** One kernel on the JVM device. */
abstract class JvmProgram implements Program {
  final KernelDefinition kernel;

  /** The fewest indices or groups that are worth a part. Racy, and only a hint. */
  int grain = 1;

  private final boolean isPhase;

  JvmProgram(KernelCode code) {
    this.kernel = Renderer.kernelOf(code);
    this.isPhase = code.phase();
  }

  static JvmProgram of(KernelCode code, int threads, AtomicBoolean interrupted) {
    KernelDefinition kernel = Renderer.kernelOf(code);
    GroupFunction twin = kernel.substitutes().twin();
    VendorCode vendor = kernel.substitutes().vendor();
    if (twin == null && vendor != null) {
      throw vendor.refusal(kernel.name(), JvmDriver.ID);
    }
    return twin != null
        ? new TwinProgram(code, twin)
        : new ClassProgram(code, threads, interrupted);
  }

  /** Runs the indices, or the groups, from {@code from} up to {@code to}. */
  abstract void run(JvmBinding launch, int from, int to, int iteration);

  @Override
  public JvmBinding bind(int groups, List<Object> arguments) {
    Object[] values = arguments.toArray();
    for (int i = 0; i < values.length; i++) {
      values[i] = values[i] instanceof JvmMemory memory ? memory.handle() : values[i];
    }
    int size = kernel.isIndexed() ? (Integer) values[kernel.parameters().size()] : groups;
    int[] control = isPhase ? (int[]) values[values.length - 1] : null;
    return new JvmBinding(this, values, groups, size, control);
  }

  @Override
  public void unload() {}
}
