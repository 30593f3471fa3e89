package io.kernelflux.stabilizer.internal.elimination;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Job;
import io.kernelflux.LoopStrategy;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Form;
import io.kernelflux.stabilizer.internal.DeviceRows;
import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.QubitOrder;
import io.kernelflux.stabilizer.internal.batch.Batch;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A job's eliminations on tableaux of one shape, which share a working copy. */
public final class Elimination {
  /** A form in scratch memory, and its pivots. */
  public record Copy(DeviceRows rows, Supplier<int[]> pivots) {}

  private final Job job;
  private final CanonicalOptions options;
  private final Geometry groups;
  private final DeviceRows shape;
  private @Nullable Scratch scratch;

  /** Adds no step to the job. */
  public Elimination(Job job, DeviceRows shape, CanonicalOptions options) {
    this(job, shape, options, Geometry.of(job.device(), shape.rows(), shape.qubits()));
  }

  Elimination(Job job, DeviceRows shape, CanonicalOptions options, Geometry groups) {
    this.job = job;
    this.options = options;
    this.groups = groups;
    this.shape = shape;
  }

  /** At least the scratch that any form takes for a tableau of this shape. */
  public static long scratchBytes(Device device, int rows, int qubits) {
    return Scratch.bytes(
        rows, PackedRows.wordsFor(qubits), Geometry.of(device, rows, qubits).depth());
  }

  /** Adds the steps that bring rows to the options' form, and gives the pivots as a pass does. */
  public Supplier<int[]> reduce(DeviceRows rows) {
    return reduce(rows, rows, null);
  }

  /** The same into other rows of that shape, and with progress if there is an observer. */
  public Supplier<int[]> reduce(
      DeviceRows source, DeviceRows target, @Nullable DoubleConsumer observer) {
    if (needsNoLoop()) {
      if (!target.equals(source)) {
        job.copy(source.words(), 0, target.words(), 0, source.words().length());
        job.copy(source.phases(), 0, target.phases(), 0, source.rows());
      }
      return Batch.reduceAlone(job, options, target);
    }
    Pass pass =
        switch (options.form()) {
          case STANDARD -> pass(Sweep.SIDES, source);
          case RREF -> bottomUp(source);
          case GOTTESMAN -> pass(Sweep.DISTINCT_SIDES, source).withPivotColumnsFirst();
          case STIM -> pass(Sweep.PAIRS, source);
          case CLIPPED -> pass(Sweep.CLIP, source);
        };
    if (options.form() != Form.CLIPPED) {
      return pass.into(target).watchedBy(observer).run();
    }
    Supplier<int[]> pivots = pass.into(target).watchedBy(half(0, observer)).run();
    Supplier<int[]> unused =
        pass(Sweep.CLIP_IN_PLACE, target)
            .inOrder(QubitOrder.reversed(target.qubits()))
            .into(target)
            .watchedBy(half(1, observer))
            .run();
    return pivots;
  }

  /** Leaves the source as it is. With phases off, the copy's are undefined. */
  public Copy reduceCopy(DeviceRows source) {
    DeviceRows copy = DeviceRows.scratch(job, source.rows(), source.qubits());
    return new Copy(copy, reduce(source, copy, null));
  }

  /** A pass with the options' phases and strategy, whatever their form. */
  public Pass pass(Sweep sweep, DeviceRows source) {
    Phases phases = new Phases(scratch(), groups, sweep, options.phases());
    return new Pass(job, scratch(), phases, sweep, options.strategy(), source);
  }

  /** After a pass: how many pivots it found, and then how many panels it did. */
  public DeviceBuffer<int[]> ranks() {
    return scratch().ranks;
  }

  /** After a pass: the input's row that each position of the result came from. */
  public DeviceBuffer<int[]> order() {
    return scratch().order;
  }

  /**
   * A small tableau takes one launch, unless a loop is asked for or must check a list of qubits.
   */
  private boolean needsNoLoop() {
    return options.strategy() == LoopStrategy.AUTO
        && options.qubits().isEmpty()
        && Batch.suitsAlone(job.device(), shape);
  }

  private Scratch scratch() {
    if (scratch == null) {
      scratch = new Scratch(job, shape.rows(), shape.sideWords(), groups.depth());
    }
    return scratch;
  }

  private Pass bottomUp(DeviceRows source) {
    Pass pass = pass(Sweep.PAIRS_UPWARD, source);
    return options
        .qubits()
        .map(listed -> pass.over(QubitOrder.startingWith(listed, source.qubits())))
        .orElse(pass);
  }

  private static @Nullable DoubleConsumer half(int which, @Nullable DoubleConsumer whole) {
    return whole == null ? null : fraction -> whole.accept((which + fraction) / 2);
  }
}
