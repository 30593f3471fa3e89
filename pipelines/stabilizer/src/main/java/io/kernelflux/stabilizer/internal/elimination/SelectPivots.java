package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.stabilizer.internal.elimination.Layout.CHUNK;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PANEL;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_COLUMN;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_COUNT;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_ROW;
import static io.kernelflux.stabilizer.internal.elimination.Layout.TILE_WORDS;

import io.kernelflux.GroupFunction.Group;
import java.util.Arrays;

/** The twin of {@code select-pivots.kernel}: a group takes a band of rows. */
final class SelectPivots {
  private final Band band;
  private final int[] pivots;
  private final long[] pivotBits;
  private final long[] masks;
  private final int masksAt;
  private final int activeAt;
  private final int count;

  private SelectPivots(Group group, Band band) {
    this.band = band;
    pivots = group.array("pivots", INT);
    pivotBits = group.array("pivotBits", LONG);
    masks = group.array("masks", LONG);
    Backlog backlog = Backlog.of(group, band, group.iteration());
    masksAt = backlog.masksAt(backlog.layer());
    activeAt = masksAt + Masks.activeAt(band.rows(), 0);
    count = pivots[PIVOT_COUNT];
  }

  static void run(Group group) {
    Band band = Band.of(group);
    dropClearedLines(band, group.iteration());
    if (group.array("pivots", INT)[PIVOT_COUNT] == 0) {
      return;
    }
    new SelectPivots(group, band).select(group);
  }

  /** The x side of a tile that the X pass has just left is mostly zero, and so adds no signs. */
  private static void dropClearedLines(Band band, int panel) {
    boolean beginsTile = panel == band.words() || (panel < band.words() && panel % TILE_WORDS == 0);
    if (panel > 0 && beginsTile && !band.sweep().isPaired()) {
      Side cleared = band.side((panel - 1) / TILE_WORDS, Layout.X);
      for (int chunk = band.firstChunk(); chunk < band.endChunk(); chunk++) {
        cleared.dropZeros(chunk);
      }
    }
  }

  private void select(Group group) {
    long[] images = new long[PANEL];
    if (band.sweep().clips()) {
      // The search has written the masks, so only the exponents are left.
      Arrays.setAll(images, k -> k < count ? 1L << k : 0);
    } else {
      images = FindPivots.selection(pivots, pivotBits, count);
      writeWords(new Panel(band, group.iteration()));
    }
    int[] exponents = group.array("exponents", INT);
    try (Selection selection = Workspace.ofThisThread().selection.open(images, pivots, pivotBits)) {
      for (int chunk = band.firstChunk(); chunk < band.endChunk(); chunk++) {
        long active = masks[activeAt + chunk];
        int from = chunk * CHUNK + Long.numberOfTrailingZeros(active);
        int to = (chunk + 1) * CHUNK - Long.numberOfLeadingZeros(active);
        selection.apply(masks, masksAt, exponents, from, to);
      }
    }
  }

  /** Puts each row's word of the panel where its mask will be. */
  private void writeWords(Panel panel) {
    for (int chunk = band.firstChunk(); chunk < band.endChunk(); chunk++) {
      masks[activeAt + chunk] = panel.copyWords(chunk, masks, masksAt);
    }
    for (int k = 0; k < count; k++) {
      int row = pivots[PIVOT_ROW + k];
      if (row / CHUNK >= band.firstChunk() && row / CHUNK < band.endChunk()) {
        // A pivot does not multiply itself, so it keeps its other bits and meets the later pivots.
        masks[masksAt + row] ^= 1L << pivots[PIVOT_COLUMN + k];
      }
    }
  }
}
