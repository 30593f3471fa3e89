package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;

import io.kernelflux.GroupFunction.Group;
import io.kernelflux.stabilizer.internal.QubitOrder;
import java.util.BitSet;

/** The twin of {@code order-columns.kernel}, for one group. */
final class OrderColumns {
  private OrderColumns() {}

  static void run(Group group) {
    int[] ranks = group.array("ranks", INT);
    long[] found = group.array("found", LONG);
    int words = found.length / 2;
    boolean finished =
        ranks[Layout.RANK] == group.scalar("rows").intValue()
            || ranks[Layout.PANELS_DONE] == found.length;
    int qubits = Long.SIZE * words;
    int[] pivots = BitSet.valueOf(found).stream().map(column -> column % qubits).toArray();
    int[] runs = QubitOrder.startingWith(finished ? pivots : new int[0], qubits).runs();
    System.arraycopy(runs, 0, group.array("runs", INT), 0, runs.length);
  }
}
