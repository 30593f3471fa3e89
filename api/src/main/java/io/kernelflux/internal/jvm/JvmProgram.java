package io.kernelflux.internal.jvm;

import io.kernelflux.GroupFunction;
import io.kernelflux.internal.compiler.tree.Unit;
import io.kernelflux.internal.kernel.KernelDefinition;
import io.kernelflux.internal.kernel.Renderer;
import io.kernelflux.internal.kernel.VendorCode;
import io.kernelflux.internal.spi.KernelCode;
import io.kernelflux.internal.spi.LoopControl;
import io.kernelflux.internal.spi.Program;
import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One kernel on the JVM device. A part of its launch is a range of groups or of indices. */
final class KernelProgram implements Program {
  /** Enough for a slow thread's work to be taken over, and few enough to claim cheaply. */
  private static final int MAX_PARTS_PER_THREAD = 8;

  /** A shorter part takes less time than rousing another thread. */
  private static final long SHORTEST_PART_NANOS = 10_000;

  /** The fewest indices in a part, until one has been timed. */
  private static final int FIRST_GRAIN = 2048;

  /** A kernel that had little to do last time may have much to do now. */
  private static final int COARSEST_GRAIN = 1 << 16;

  /** What does a kernel's work. */
  interface Runner {
    /** Runs the indices, or the groups, from {@code from} up to {@code to}. */
    void run(Arguments arguments, int from, int to, int iteration);
  }

  /**
   * What a launch was given.
   *
   * @param values with each buffer as its array
   * @param control the loop's, if the launch is a phase
   */
  @SuppressWarnings("ArrayRecordComponent")
  record Arguments(Object[] values, int groups, int @Nullable [] control) {
    void stop(int iteration) {
      if (control != null) {
        LoopControl.stop(control, iteration);
      }
    }
  }

  private final KernelDefinition kernel;
  private final boolean isPhase;
  private final int threads;
  private final Runner runner;

  /** The fewest indices worth a part, going by the latest part. Racy, and only a hint. */
  private int grain = FIRST_GRAIN;

  KernelProgram(KernelCode code, int threads, AtomicBoolean interrupted) {
    this.kernel = Renderer.kernelOf(code);
    this.isPhase = code.phase();
    this.threads = threads;
    GroupFunction twin = kernel.substitutes().twin();
    VendorCode vendor = kernel.substitutes().vendor();
    if (vendor != null && twin == null) {
      throw vendor.refusal(kernel.name(), JvmDriver.ID);
    }
    if (vendor == null && twin != null) {
      Unit unused = kernel.parse(kernel.lanes()); // So that every device gives one verdict.
    }
    this.runner =
        twin != null ? new TwinRunner(kernel, twin) : new ClassRunner(kernel, threads, interrupted);
  }

  @Override
  public JvmBinding bind(int groups, List<Object> given) {
    Object[] values = given.toArray();
    for (int i = 0; i < values.length; i++) {
      values[i] = values[i] instanceof JvmMemory memory ? memory.handle() : values[i];
    }
    int[] control = isPhase ? (int[]) values[values.length - 1] : null;
    Arguments arguments = new Arguments(values, groups, control);
    if (!kernel.isIndexed()) {
      Split byGroups =
          split(
              groups,
              1,
              control,
              (from, to, iteration) -> runner.run(arguments, from, to, iteration));
      return () -> byGroups;
    }
    int indices = (Integer) values[kernel.parameters().size()];
    Split.Body timed =
        (from, to, iteration) -> {
          long start = System.nanoTime();
          runner.run(arguments, from, to, iteration);
          noteSpeed(to - from, System.nanoTime() - start);
        };
    return () -> split(indices, grain, control, timed);
  }

  @Override
  public void unload() {}

  /** Cuts {@code size} groups or indices into parts of at least {@code least}. */
  private Split split(long size, int least, int @Nullable [] control, Split.Body body) {
    int most = threads == 1 ? MAX_PARTS_PER_THREAD / 2 : MAX_PARTS_PER_THREAD * threads;
    return new Split((int) Math.max(1, Math.min(size / least, most)), size, control, body);
  }

  private void noteSpeed(int indices, long nanos) {
    long worthAPart = SHORTEST_PART_NANOS * indices / Math.max(nanos, 1);
    int next = (int) Math.max(1, Math.min(worthAPart, COARSEST_GRAIN));
    if (next != grain) {
      grain = next;
    }
  }
}
