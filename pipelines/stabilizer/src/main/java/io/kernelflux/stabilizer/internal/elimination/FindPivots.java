package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PANEL;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_COLUMN;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_EARLIER;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_ROW;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_WORD;
import static io.kernelflux.stabilizer.internal.elimination.Layout.RANK;

import io.kernelflux.GroupFunction.Group;

/**
 * The twin of {@code find-pivots.kernel}. Candidates stand in order of position: the first unused
 * rows, of which a dense tableau needs no more, and then later rows with a bit in the panel,
 * fetched only until a column has its pivot.
 */
final class FindPivots {
  /** A few more than a panel's pivots, so that swaps displace only rows that are candidates. */
  private static final int WINDOW = PANEL + 4;

  private final Sweep sweep;
  private final Panel panel;
  private final long allowed;
  private final int[] order;
  private final int[] pivots;
  private final long[] pivotBits;
  private final long[] words;
  private final int[] positions;

  private int firstSlot;
  private int candidates;
  private int nextPosition;
  private int endPosition;
  private int count;
  private long columns;

  private FindPivots(Group group, Band band) {
    sweep = band.sweep();
    panel = new Panel(band, group.iteration());
    allowed = allowedColumns(group, band);
    order = group.array("order", INT);
    pivots = group.array("pivots", INT);
    pivotBits = group.array("pivotBits", LONG);
    words = group.array("spareWords", LONG);
    positions = group.array("sparePlaces", INT);
    int rank = group.array("ranks", INT)[RANK];
    nextPosition = sweep == Sweep.PAIRS_UPWARD ? 0 : rank;
    endPosition = nextPosition + band.rows() - rank;
  }

  static void run(Group group) {
    FindPivots search = new FindPivots(group, Band.of(group));
    search.choose();
    search.noteEarlierPivots();
    Chosen.publish(group, search.columns);
  }

  /** For each column, the pivots that would multiply a row with only that bit in the panel. */
  static long[] selection(int[] pivots, long[] pivotBits, int count) {
    long[] selection = new long[PANEL];
    for (int k = count - 1; k >= 0; k--) {
      long later = Selection.combine(selection, pivotBits[PIVOT_WORD + k]);
      selection[pivots[PIVOT_COLUMN + k]] = later | 1L << k;
    }
    return selection;
  }

  private static long allowedColumns(Group group, Band band) {
    int number = group.iteration();
    if (band.sweep().isPaired()) {
      int qubits = Math.min(PANEL / 2, group.scalar("qubits").intValue() - number * PANEL / 2);
      long half = (1L << qubits) - 1;
      return half << Integer.SIZE | half;
    }
    boolean avoidsX = band.sweep() == Sweep.DISTINCT_SIDES && number >= band.words();
    return avoidsX ? ~group.array("found", LONG)[number - band.words()] : -1L;
  }

  private void choose() {
    for (; candidates < WINDOW && nextPosition < endPosition; candidates++) {
      positions[candidates] = nextPosition;
      words[candidates] = wordAt(nextPosition++);
    }
    for (int step = 0; step < PANEL; step++) {
      int column = sweep.bitAt(step);
      int slot = firstSlot;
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
    while ((allowed >>> column & 1) != 0 && nextPosition < endPosition) {
      int position = nextPosition++;
      long word = reduced(wordAt(position));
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
    pivots[PIVOT_ROW + count] = order[positions[slot]];
    pivots[PIVOT_COLUMN + count] = column;
    pivotBits[PIVOT_WORD + count] = pivot;
    count++;
    columns |= 1L << column;
    for (int other = slot + 1; other < candidates; other++) {
      words[other] ^= pivot & -(words[other] >>> column & 1);
    }
    if (sweep == Sweep.PAIRS_UPWARD) {
      boolean isCandidate = positions[candidates - 1] == --endPosition;
      words[slot] = isCandidate ? words[--candidates] : reduced(wordAt(endPosition));
      swap(positions[slot], endPosition);
    } else {
      words[slot] = words[firstSlot];
      swap(positions[slot], positions[firstSlot++]);
    }
  }

  private void noteEarlierPivots() {
    long[] selection = selection(pivots, pivotBits, count);
    for (int k = 0; k < count; k++) {
      long word = panel.wordOf(pivots[PIVOT_ROW + k]);
      pivotBits[PIVOT_EARLIER + k] = Selection.combine(selection, word) ^ 1L << k;
    }
  }

  private void swap(int position, int other) {
    int row = order[position];
    order[position] = order[other];
    order[other] = row;
  }

  private long wordAt(int position) {
    return panel.wordOf(order[position]) & allowed;
  }

  /** What the pivots so far make of a word. */
  private long reduced(long untouched) {
    long word = untouched;
    for (int k = 0; word != 0 && k < count; k++) {
      word ^= pivotBits[PIVOT_WORD + k] & -(word >>> pivots[PIVOT_COLUMN + k] & 1);
    }
    return word;
  }
}
