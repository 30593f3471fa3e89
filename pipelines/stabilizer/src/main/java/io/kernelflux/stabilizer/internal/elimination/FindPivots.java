package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.stabilizer.internal.elimination.Layout.GRAM;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PANEL;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PANELS_DONE;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_COLUMN;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_COUNT;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_EARLIER;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_EXPONENT;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_RECIPE;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_ROW;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_WORD;
import static io.kernelflux.stabilizer.internal.elimination.Layout.RANK;
import static io.kernelflux.stabilizer.internal.elimination.Layout.TILE_WORDS;
import static io.kernelflux.stabilizer.internal.elimination.Layout.X_RANK;

import io.kernelflux.GroupFunction.Group;
import java.util.Arrays;

/**
 * The twin of {@code find-pivots.kernel}. Candidates stand in order of position: the next rows, of
 * which a dense tableau needs no more, and then later rows with a bit in the panel, fetched only
 * until a column has its pivot.
 */
final class FindPivots {
  /** A few more than a panel's pivots, so that swaps displace only rows that are candidates. */
  private static final int WINDOW = PANEL + 4;

  private final long[] tiles;
  private final int[] order;
  private final int[] pivots;
  private final long[] pivotBits;
  private final long[] words;
  private final int[] positions;
  private final int panelWord;
  private final int rank;
  private int candidates;
  private int nextPosition;
  private int count;

  private FindPivots(Group group, Band band, int rank) {
    this.tiles = group.array("tiles", LONG);
    this.order = group.array("order", INT);
    this.pivots = group.array("pivots", INT);
    this.pivotBits = group.array("pivotBits", LONG);
    this.words = group.array("spareWords", LONG);
    this.positions = group.array("sparePlaces", INT);
    this.panelWord = Layout.panelWord(band.rows(), band.words(), group.iteration());
    this.rank = rank;
  }

  static void run(Group group) {
    Band band = Band.of(group);
    int[] ranks = group.array("ranks", INT);
    FindPivots search = new FindPivots(group, band, ranks[RANK]);
    search.choose();
    search.describe(group.array("exponents", INT));
    search.pivots[Layout.PANEL_NUMBER] = group.iteration();
    ranks[RANK] += search.count;
    ranks[PANELS_DONE] = group.iteration() + 1;
    if (group.iteration() < band.words()) {
      ranks[X_RANK] = ranks[RANK];
    }
    if (ranks[RANK] == band.rows()) {
      group.stop();
    }
  }

  private void choose() {
    candidates = Math.min(WINDOW, order.length - rank);
    nextPosition = rank + candidates;
    for (int slot = 0; slot < candidates; slot++) {
      positions[slot] = rank + slot;
      words[slot] = wordOf(order[rank + slot]);
    }
    for (int column = 0; column < PANEL; column++) {
      int slot = count;
      while (slot < candidates && (words[slot] >>> column & 1) == 0) {
        slot++;
      }
      if (slot < candidates) {
        take(slot, column);
      } else if (fetchUntil(column)) {
        take(candidates - 1, column);
      }
    }
  }

  /** Adds candidates until the last has this column, or the rows run out. */
  private boolean fetchUntil(int column) {
    while (nextPosition < order.length) {
      int position = nextPosition++;
      long word = wordOf(order[position]);
      for (int k = 0; word != 0 && k < count; k++) {
        word ^= pivotBits[PIVOT_WORD + k] & -(word >>> pivots[PIVOT_COLUMN + k] & 1);
      }
      if (word != 0) {
        positions[candidates] = position;
        words[candidates++] = word;
        if ((word >>> column & 1) != 0) {
          return true;
        }
      }
    }
    return false;
  }

  private void take(int slot, int column) {
    long pivot = words[slot];
    int row = order[positions[slot]];
    words[slot] = words[count];
    order[positions[slot]] = order[rank + count];
    order[rank + count] = row;
    pivots[PIVOT_ROW + count] = row;
    pivots[PIVOT_COLUMN + count] = column;
    pivotBits[PIVOT_WORD + count] = pivot;
    count++;
    for (int other = slot + 1; other < candidates; other++) {
      words[other] ^= pivot & -(words[other] >>> column & 1);
    }
  }

  private void describe(int[] exponents) {
    long[] selection = selection(pivots, pivotBits, count);
    long[] recipes = new long[PANEL];
    for (int k = 0; k < count; k++) {
      int row = pivots[PIVOT_ROW + k];
      long earlier = LinearMap.combine(selection, wordOf(row)) ^ 1L << k;
      long recipe = LinearMap.combine(recipes, earlier);
      recipes[k] = recipe | 1L << k;
      pivots[PIVOT_EXPONENT + k] = Exponents.of(exponents, order.length, row);
      pivotBits[PIVOT_EARLIER + k] = earlier;
      pivotBits[PIVOT_RECIPE + k] = recipe;
    }
    Arrays.fill(pivots, GRAM, GRAM + 2 * PANEL, 0);
    pivots[PIVOT_COUNT] = count;
  }

  /** For each column, the pivots that would multiply a row with only that bit in the panel. */
  static long[] selection(int[] pivots, long[] pivotBits, int count) {
    long[] selection = new long[PANEL];
    for (int k = count - 1; k >= 0; k--) {
      long later = LinearMap.combine(selection, pivotBits[PIVOT_WORD + k]);
      selection[pivots[PIVOT_COLUMN + k]] = later | 1L << k;
    }
    return selection;
  }

  private long wordOf(int row) {
    return tiles[panelWord + row * TILE_WORDS];
  }
}
