package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.ElementType.INT;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Job;
import io.kernelflux.Launch;
import io.kernelflux.Loop;
import io.kernelflux.LoopStrategy;
import io.kernelflux.stabilizer.internal.DeviceRows;
import io.kernelflux.stabilizer.internal.QubitOrder;
import io.kernelflux.stabilizer.internal.elimination.Phases.Shuffle;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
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
    List<Launch> prologue = phases.load(source, shuffle(order == null ? null : order.inverse()));
    Loop loop =
        Loop.upTo(
                panels(),
                phases.find(soughtQubits),
                phases.build(),
                phases.select(),
                phases.apply())
            .withPrologue(prologue.toArray(Launch[]::new))
            .withEpilogue(epilogue().toArray(Launch[]::new))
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
    return sweep.isPaired() ? (2 * soughtQubits + Scratch.PANEL - 1) / Scratch.PANEL : 2 * words();
  }

  private List<Launch> epilogue() {
    List<Launch> launches = new ArrayList<>(phases.catchUp());
    if (phasesOnly != null) {
      launches.add(phases.storeExponents(phasesOnly));
    } else if (target == null) {
      return List.of();
    } else if (pivotsFirst) {
      DeviceBuffer<int[]> runs =
          job.scratch(INT, Scratch.gottesmanRunsLength(source.rows(), words()));
      launches.add(phases.orderColumns(runs));
      launches.addAll(phases.store(target, new Shuffle(runs, 1)));
    } else {
      launches.addAll(phases.store(target, shuffle(order)));
    }
    return launches;
  }

  /** Moves each column to the qubit that the order has in that place. */
  private @Nullable Shuffle shuffle(@Nullable QubitOrder qubits) {
    if (qubits == null) {
      return null;
    }
    DeviceBuffer<int[]> runs = job.scratch(INT, qubits.runs().length);
    job.writeWithoutCopy(runs, 0, qubits.runs());
    return new Shuffle(runs, qubits.step());
  }

  /**
   * The loop ends when either the pivots or the panels run out, so the nearer of the two counts.
   */
  private double fractionOf(int[] ranks) {
    double byRank = ranks[Kernels.RANK] / (Math.min(source.rows(), 2 * soughtQubits) + 1.0);
    return Math.max(byRank, ranks[Kernels.PANELS_DONE] / (panels() + 1.0));
  }

  private int[] columnsOf(long[] found) {
    BitSet steps = BitSet.valueOf(found);
    int[] columns = new int[steps.cardinality()];
    for (int i = 0, step = -1; i < columns.length; i++) {
      step = steps.nextSetBit(step + 1);
      columns[i] = columnAt(step / Scratch.PANEL, step % Scratch.PANEL);
    }
    return columns;
  }

  private int columnAt(int panel, int step) {
    int side = panel < words() ? 0 : 1;
    int column =
        sweep.isPaired()
            ? panel * Scratch.PANEL + step
            : 2 * ((panel - side * words()) * Scratch.PANEL + step) + side;
    return order == null ? column : 2 * order.at(column / 2) + column % 2;
  }

  private int words() {
    return source.sideWords();
  }
}
