package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.stabilizer.internal.elimination.Layout.GRAM;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PANEL;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_COLUMN;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_COUNT;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_EARLIER;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_EXPONENT;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_ROW;

import io.kernelflux.GroupFunction.Group;

/** The twin of {@code select-pivots.kernel}: a group takes a band of rows. */
final class SelectPivots {
  private final Band band;
  private final int[] pivots;
  private final long[] pivotBits;
  private final long[] masks;
  private final int masksAt;
  private final int count;
  private final Workspace workspace = Workspace.ofThisThread();

  private SelectPivots(Group group) {
    band = Band.of(group);
    pivots = group.array("pivots", INT);
    pivotBits = group.array("pivotBits", LONG);
    masks = group.array("masks", LONG);
    Backlog backlog = Backlog.of(band, masks, group.iteration());
    masksAt = backlog.masksAt(backlog.layer());
    count = pivots[PIVOT_COUNT];
  }

  static void run(Group group) {
    if (group.array("pivots", INT)[PIVOT_COUNT] == 0) {
      return;
    }
    SelectPivots select = new SelectPivots(group);
    if (!select.band.sweep().clips()) {
      select.writeMasks(new Panel(select.band, group.array("tiles", LONG), group.iteration()));
    }
    if (Band.withPhases(group)) {
      select.addExponents(group.array("exponents", INT));
    }
  }

  private void writeMasks(Panel panel) {
    long[] images = FindPivots.selection(pivots, pivotBits, count);
    LinearMap selection = workspace.selection;
    selection.define(images);
    for (int row = band.from(); row < band.to(); row++) {
      long word = panel.wordOf(row);
      masks[masksAt + row] = word == 0 ? 0 : selection.apply(word);
    }
    for (int k = 0; k < count; k++) {
      int row = pivots[PIVOT_ROW + k];
      if (row >= band.from() && row < band.to()) {
        // A pivot does not multiply itself, so it keeps its other bits and meets the later pivots.
        masks[masksAt + row] ^= images[pivots[PIVOT_COLUMN + k]];
      }
    }
  }

  private void addExponents(int[] exponents) {
    long[] lines = new long[PANEL];
    long any = 0;
    for (int k = 0; k < count; k++) {
      lines[k] = Layout.join(pivots[GRAM + 2 * k], pivots[GRAM + 2 * k + 1]);
      any |= lines[k] | (pivots[PIVOT_EXPONENT + k] & 3);
    }
    if (any == 0) {
      return; // As for a CSS code with no signs.
    }
    LinearMap gram = workspace.gram;
    gram.define(lines);
    // Bit k of these is a bit of pivot k's exponent, which includes those of the earlier pivots.
    long ones = 0;
    long twos = 0;
    for (int k = 0; k < count; k++) {
      long earlier = pivotBits[PIVOT_EARLIER + k];
      int exponent = pivots[PIVOT_EXPONENT + k] + productExponent(earlier, ones, twos, gram);
      ones |= (exponent & 1L) << k;
      twos |= (exponent >> 1 & 1L) << k;
    }
    for (int row = band.from(); row < band.to(); row++) {
      long mask = masks[masksAt + row];
      if (mask != 0) {
        exponents[row] = (exponents[row] + productExponent(mask, ones, twos, gram)) & 3;
      }
    }
  }

  private static int productExponent(long mask, long ones, long twos, LinearMap gram) {
    return Long.bitCount(mask & ones) + 2 * Long.bitCount(mask & (twos ^ gram.apply(mask)));
  }
}
