package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.stabilizer.internal.elimination.Layout.GRAM;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PANEL;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PANELS_DONE;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_COUNT;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_EARLIER;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_EXPONENT;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_RECIPE;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_ROW;
import static io.kernelflux.stabilizer.internal.elimination.Layout.RANK;

import io.kernelflux.GroupFunction.Group;
import java.util.Arrays;

/** The end of a search for pivots, on the JVM device: it tells the later phases and the host. */
final class Chosen {
  private Chosen() {}

  /**
   * Completes the description of pivots whose rows and earlier pivots are written.
   *
   * @param columns the pivots' bits in the panel's word
   */
  static void publish(Group group, long columns) {
    int rows = group.scalar("rows").intValue();
    int[] pivots = group.array("pivots", INT);
    long[] pivotBits = group.array("pivotBits", LONG);
    int[] exponents = group.array("exponents", INT);
    int count = Long.bitCount(columns);
    long[] recipes = new long[count];
    for (int k = 0; k < count; k++) {
      long recipe = Selection.combine(recipes, pivotBits[PIVOT_EARLIER + k]);
      recipes[k] = recipe | 1L << k;
      pivotBits[PIVOT_RECIPE + k] = recipe;
      pivots[PIVOT_EXPONENT + k] = Exponents.of(exponents, rows, pivots[PIVOT_ROW + k]);
    }
    Arrays.fill(pivots, GRAM, GRAM + 2 * PANEL, 0);
    pivots[PIVOT_COUNT] = count;
    pivots[Layout.PANEL_NUMBER] = group.iteration();
    Backlog.of(group, Band.of(group), group.iteration()).note(pivots);
    group.array("found", LONG)[group.iteration()] = columns;

    int[] ranks = group.array("ranks", INT);
    ranks[RANK] += count;
    ranks[PANELS_DONE] = group.iteration() + 1;
    if (ranks[RANK] == rows) {
      group.stop();
    }
  }
}
