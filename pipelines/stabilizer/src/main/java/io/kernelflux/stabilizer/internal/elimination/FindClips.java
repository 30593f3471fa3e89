package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PANEL;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_EARLIER;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_ROW;
import static io.kernelflux.stabilizer.internal.elimination.Layout.RANK;

import io.kernelflux.GroupFunction.Group;
import java.util.Arrays;

/**
 * The twin of {@code find-clips.kernel}. Candidates are the unused rows with a bit in the panel, in
 * the order of the search.
 */
final class FindClips {
  private static final long LETTER = 1L << Integer.SIZE | 1;

  private final boolean inPlace;
  private final int rank;
  private final int[] order;
  private final int[] used;
  private final int[] pivots;
  private final long[] pivotBits;
  private final long[] words;
  private final long[] products;
  private final int[] rows;
  private final int[] positions;

  private int firstSlot;
  private int candidates;
  private int count;
  private long columns;

  private FindClips(Group group, Band band) {
    inPlace = band.sweep() == Sweep.CLIP_IN_PLACE;
    rank = group.array("ranks", INT)[RANK];
    order = group.array("order", INT);
    used = group.array("sparePlaces", INT);
    pivots = group.array("pivots", INT);
    pivotBits = group.array("pivotBits", LONG);
    words = group.array("spareWords", LONG);
    products = new long[band.rows() - rank];
    rows = new int[band.rows() - rank];
    positions = new int[band.rows() - rank];
    if (group.iteration() == 0) {
      Arrays.fill(used, 0);
    }
  }

  static void run(Group group) {
    Band band = Band.of(group);
    FindClips search = new FindClips(group, band);
    search.gather(new Panel(band, group.iteration()));
    for (int qubit = 0; qubit < PANEL / 2; qubit++) {
      search.clip(qubit);
    }
    Backlog backlog = Backlog.of(group, band, group.iteration());
    search.writeMasks(group.array("masks", LONG), backlog.masksAt(backlog.layer()));
    Chosen.publish(group, search.columns);
  }

  /** The rows that swaps may displace are candidates even without a bit. */
  private void gather(Panel panel) {
    for (int position = inPlace ? 0 : rank; position < order.length; position++) {
      int row = inPlace ? order.length - 1 - position : order[position];
      long word = used[row] == 0 ? panel.wordOf(row) : 0;
      if (word != 0 || (!inPlace && candidates < PANEL)) {
        rows[candidates] = row;
        positions[candidates] = position;
        words[candidates++] = word;
      }
    }
  }

  private void clip(int qubit) {
    int a = nextWithOtherLetter(firstSlot, qubit, 0);
    if (a == candidates) {
      return;
    }
    int b = nextWithOtherLetter(a, qubit, words[a] >>> qubit & LETTER);
    long wordA = words[a];
    long wordB = b < candidates ? words[b] : 0;
    long letterA = wordA >>> qubit & LETTER;
    long letterB = b < candidates ? wordB >>> qubit & LETTER : letterA == 1 ? LETTER : 1;
    int k = count;
    take(a, qubit);
    if (b < candidates) {
      take(b, qubit + Integer.SIZE);
    }
    // A letter has a factor a if it anticommutes with b, and the other way round.
    long testA = Long.rotateLeft(letterB, Integer.SIZE) << qubit;
    long testB = Long.rotateLeft(letterA, Integer.SIZE) << qubit;
    for (int slot = firstSlot; slot < candidates; slot++) {
      long word = words[slot];
      long byA = Long.bitCount(word & testA) & 1;
      long byB = Long.bitCount(word & testB) & 1;
      words[slot] = word ^ (wordA & -byA) ^ (wordB & -byB);
      products[slot] |= (byA | byB << 1) << k;
    }
  }

  private int nextWithOtherLetter(int from, int qubit, long other) {
    for (int slot = from; slot < candidates; slot++) {
      long letter = words[slot] >>> qubit & LETTER;
      if (letter != 0 && letter != other) {
        return slot;
      }
    }
    return candidates;
  }

  private void take(int slot, int column) {
    int row = rows[slot];
    pivots[PIVOT_ROW + count] = row;
    pivotBits[PIVOT_EARLIER + count] = products[slot];
    used[row] = 1;
    words[slot] = 0;
    if (!inPlace) {
      order[positions[slot]] = rows[firstSlot];
      order[rank + count] = row;
      rows[slot] = rows[firstSlot];
      words[slot] = words[firstSlot];
      products[slot] = products[firstSlot++];
    }
    columns |= 1L << column;
    count++;
  }

  private void writeMasks(long[] masks, int at) {
    Arrays.fill(masks, at, at + Masks.length(order.length), 0);
    for (int slot = firstSlot; slot < candidates; slot++) {
      writeMask(masks, at, rows[slot], products[slot]);
    }
    for (int k = 0; k < count; k++) {
      writeMask(masks, at, pivots[PIVOT_ROW + k], pivotBits[PIVOT_EARLIER + k]);
    }
  }

  private void writeMask(long[] masks, int at, int row, long mask) {
    masks[at + row] = mask;
    masks[at + Masks.activeAt(order.length, row / Layout.CHUNK)] |= mask == 0 ? 0 : 1L << row;
  }
}
