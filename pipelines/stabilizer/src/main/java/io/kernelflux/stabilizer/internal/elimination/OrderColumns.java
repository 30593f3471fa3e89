package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;

import io.kernelflux.GroupFunction.Group;
import java.util.Arrays;

/** The twin of {@code order-columns.kernel}, for one group. */
final class OrderColumns {
  private OrderColumns() {}

  static void run(Group group) {
    int[] ranks = group.array("ranks", INT);
    long[] found = group.array("found", LONG);
    int[] sources = group.array("sources", INT);
    int words = found.length / 2;
    boolean finished =
        ranks[Layout.RANK] == group.scalar("rows").intValue()
            || ranks[Layout.PANELS_DONE] == found.length;
    int xPlace = 0;
    int zPlace = Arrays.stream(found, 0, words).mapToInt(Long::bitCount).sum();
    int restPlace = ranks[Layout.RANK];
    for (int qubit = 0; qubit < sources.length; qubit++) {
      boolean onX = (found[qubit / Long.SIZE] >>> qubit & 1) != 0;
      boolean onZ = (found[words + qubit / Long.SIZE] >>> qubit & 1) != 0;
      int place = onX ? xPlace++ : onZ ? zPlace++ : restPlace++;
      sources[finished ? place : qubit] = qubit;
    }
  }
}
