package io.kernelflux.stabilizer.internal.analysis;

import static io.kernelflux.ElementType.INT;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Job;
import io.kernelflux.Kernel;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Form;
import io.kernelflux.stabilizer.internal.DeviceRows;
import io.kernelflux.stabilizer.internal.QubitOrder;
import io.kernelflux.stabilizer.internal.elimination.Elimination;
import io.kernelflux.stabilizer.internal.elimination.Pass;
import io.kernelflux.stabilizer.internal.elimination.Sweep;
import java.util.Arrays;
import java.util.function.Supplier;

/** Ranks, entropies and the trace-out. Nothing here assumes a pure state or independent rows. */
public final class Entanglement {
  private static final CanonicalOptions LETTERS_ONLY =
      CanonicalOptions.defaults().withPhases(false);

  /** Read only when an operation needs them. */
  private static final class Kernels {
    static final Kernel ENDS = RowKernels.load("row-ends.kernel");
    static final Kernel CLEAR = RowKernels.load("clear-pivots.kernel");
  }

  private Entanglement() {}

  public static Supplier<Integer> rank(Job job, DeviceRows tableau) {
    Supplier<int[]> pivots =
        new Elimination(job, tableau, LETTERS_ONLY).pass(Sweep.SIDES, tableau).run();
    return () -> pivots.get().length;
  }

  /** With the set's qubits last, the pivots on them generate the subgroup that lies inside it. */
  public static Supplier<Integer> entropy(Job job, DeviceRows tableau, int[] set) {
    QubitOrder order = QubitOrder.endingWith(set, tableau.qubits());
    Supplier<int[]> pivots =
        new Elimination(job, tableau, LETTERS_ONLY).pass(Sweep.PAIRS, tableau).inOrder(order).run();
    return () -> {
      QubitOrder places = order.inverse();
      long inside =
          Arrays.stream(pivots.get())
              .filter(pivot -> places.at(pivot / 2) >= order.leading())
              .count();
      return tableau.qubits() - order.leading() - (int) inside;
    };
  }

  /** The first and last qubit of each row of the clipped gauge that is not the identity. */
  public static Supplier<int[]> clippedEnds(Job job, DeviceRows tableau) {
    DeviceRows clipped =
        new Elimination(job, tableau, LETTERS_ONLY.withForm(Form.CLIPPED))
            .reduceCopy(tableau)
            .rows();
    DeviceBuffer<int[]> ends = job.scratch(INT, 2L * tableau.rows());
    job.launch(Kernels.ENDS.over(tableau.rows()).with(tableau.sideWords(), clipped.words(), ends));
    Supplier<int[]> all = job.read(ends, 0, 2 * tableau.rows());
    return () -> Arrays.stream(all.get()).filter(end -> end >= 0).toArray();
  }

  /** Gives how many rows remain. */
  public static Supplier<Integer> traceOut(Job job, DeviceRows tableau, int[] qubits) {
    Elimination elimination = new Elimination(job, tableau, CanonicalOptions.defaults());
    Pass pass =
        elimination
            .pass(Sweep.PAIRS_UPWARD, tableau)
            .over(QubitOrder.startingWith(qubits, tableau.qubits()))
            .into(tableau);
    Supplier<int[]> pivots = pass.run();
    job.launch(
        Kernels.CLEAR
            .over(tableau.rows())
            .with(
                tableau.rows(),
                tableau.sideWords(),
                pass.panels(),
                elimination.ranks(),
                tableau.words(),
                tableau.phases()));
    return () -> tableau.rows() - pivots.get().length;
  }
}
