package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.ElementType.INT;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Job;
import io.kernelflux.Launch;
import io.kernelflux.Loop;
import io.kernelflux.LoopStrategy;
import io.kernelflux.stabilizer.internal.DeviceRows;
import io.kernelflux.stabilizer.internal.QubitOrder;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One loop over a tableau's panels, from {@link Elimination#pass}: set it up, then run it. */
public final class Pass {
  private final Job job;
  private final Scratch scratch;
  private final Phases phases;
  private final Sweep sweep;
  private final LoopStrategy strategy;
  private final DeviceRows source;

  private int soughtQubits;
  private @Nullable QubitOrder order;
  private @Nullable DeviceRows target;
  private @Nullable DeviceBuffer<int[]> phasesOnly;
  private boolean pivotsFirst;
  private @Nullable DoubleConsumer observer;

  Pass(
      Job job,
      Scratch scratch,
      Phases phases,
      Sweep sweep,
      LoopStrategy strategy,
      DeviceRows source) {
    this.job = job;
    this.scratch = scratch;
    this.phases = phases;
    this.sweep = sweep;
    this.strategy = strategy;
    this.source = source;
    this.soughtQubits = source.qubits();
  }

  /** Visits all qubits in this order. The result has its columns where they were. */
  public Pass inOrder(QubitOrder qubits) {
    order = qubits.isRising() ? null : qubits;
    return this;
  }

  /** Visits only the order's leading qubits. For the sweeps of pairs. */
  public Pass over(QubitOrder qubits) {
    soughtQubits = qubits.leading();
    return inOrder(qubits);
  }

  /** Stores the result, in the source or in rows of its shape. Otherwise only the pivots remain. */
  public Pass into(DeviceRows rows) {
    target = rows;
    return this;
  }

  /** Stores no rows, but a phase for each position. It is right for those that are the identity. */
  public Pass withPhasesOfIdentitiesInto(DeviceBuffer<int[]> buffer) {
    phasesOnly = buffer;
    return this;
  }

  /** Stores the pivots' columns first. For {@link Sweep#DISTINCT_SIDES}, in the rising order. */
  public Pass withPivotColumnsFirst() {
    pivotsFirst = true;
    return this;
  }

  /** Reports a fraction below 1 now and then, if there is an observer. */
  public Pass watchedBy(@Nullable DoubleConsumer fractions) {
    observer = fractions;
    return this;
  }

  /** Adds the steps to the job. The pivots come in the order found: 2 * qubit, plus 1 for z. */
  public Supplier<int[]> run() {
    Launch find = sweep.clips() ? phases.findClips() : phases.findPivots(soughtQubits);
    Loop loop =
        Loop.upTo(panels(), find, phases.build(), phases.select(), phases.apply())
            .withPrologue(phases.load(source, step(), table(order)))
            .withEpilogue(epilogue())
            .withStrategy(strategy);
    DoubleConsumer fractions = observer;
    if (fractions == null) {
      job.loop(loop);
    } else {
      job.loop(loop, scratch.ranks, ranks -> fractions.accept(fractionOf(ranks)));
    }
    Supplier<long[]> found = job.read(scratch.found, 0, 2 * words());
    return () -> columnsOf(found.get());
  }

  /** How many iterations there are, unless the rows run out first. */
  public int panels() {
    return sweep.isPaired() ? (2 * soughtQubits + Layout.PANEL - 1) / Layout.PANEL : 2 * words();
  }

  private Launch[] epilogue() {
    if (phasesOnly != null) {
      return new Launch[] {phases.catchUp(), phases.storeExponents(phasesOnly)};
    }
    if (target == null) {
      return new Launch[0];
    }
    if (pivotsFirst) {
      DeviceBuffer<int[]> columns = job.scratch(INT, scratch.lengths.gottesmanRuns());
      return new Launch[] {
        phases.catchUp(),
        phases.orderColumns(columns),
        phases.store(target, 1, Optional.of(columns))
      };
    }
    Optional<DeviceBuffer<int[]>> back = table(order == null ? null : order.inverse());
    return new Launch[] {phases.catchUp(), phases.store(target, step(), back)};
  }

  private int step() {
    return order == null ? 0 : order.step();
  }

  /** Puts an order's runs on the device. */
  private Optional<DeviceBuffer<int[]>> table(@Nullable QubitOrder qubits) {
    if (qubits == null) {
      return Optional.empty();
    }
    DeviceBuffer<int[]> table = job.scratch(INT, qubits.runs().length);
    job.writeWithoutCopy(table, 0, qubits.runs());
    return Optional.of(table);
  }

  /**
   * The loop ends when either the pivots or the panels run out, so the nearer of the two counts.
   */
  private double fractionOf(int[] ranks) {
    double byRank = ranks[Layout.RANK] / (Math.min(source.rows(), 2 * soughtQubits) + 1.0);
    return Math.max(byRank, ranks[Layout.PANELS_DONE] / (panels() + 1.0));
  }

  private int[] columnsOf(long[] found) {
    int[] columns = new int[Math.min(source.rows(), 2 * source.qubits())];
    int count = 0;
    for (int panel = 0; panel < found.length; panel++) {
      for (int step = 0; found[panel] != 0 && step < Layout.PANEL; step++) {
        if ((found[panel] >>> sweep.bitAt(step) & 1) != 0) {
          columns[count++] = columnAt(panel, step);
        }
      }
    }
    return Arrays.copyOf(columns, count);
  }

  private int columnAt(int panel, int step) {
    int column =
        sweep.isPaired()
            ? panel * Layout.PANEL + step
            : 2 * (panel % words() * Layout.PANEL + step) + panel / words();
    return order == null ? column : 2 * order.at(column / 2) + column % 2;
  }

  private int words() {
    return source.sideWords();
  }
}
