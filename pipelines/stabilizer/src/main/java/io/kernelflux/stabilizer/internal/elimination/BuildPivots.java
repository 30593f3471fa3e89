package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.stabilizer.internal.elimination.Layout.GRAM;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PANEL;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_COUNT;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_EXPONENT;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_RECIPE;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_ROW;
import static io.kernelflux.stabilizer.internal.elimination.Layout.X;
import static io.kernelflux.stabilizer.internal.elimination.Layout.Z;

import io.kernelflux.GroupFunction.Group;
import io.kernelflux.stabilizer.internal.elimination.Multiplier.Target;
import java.util.Arrays;

/** The twin of {@code build-pivots.kernel}: groups take the tiles in turn. */
final class BuildPivots {
  private final Band band;
  private final Backlog backlog;
  private final boolean withPhases;
  private final int[] pivots;
  private final long[] pivotTiles;
  private final int count;
  private final Workspace workspace = Workspace.ofThisThread();

  private BuildPivots(Group group) {
    band = Band.of(group);
    backlog = Backlog.of(group, band, group.iteration());
    withPhases = Band.withPhases(group);
    pivots = group.array("pivots", INT);
    pivotTiles = group.array("pivotTiles", LONG);
    count = pivots[PIVOT_COUNT];
  }

  static void run(Group group) {
    if (group.array("pivots", INT)[PIVOT_COUNT] > 0) {
      new BuildPivots(group).buildOwnTiles(group);
    }
  }

  private void buildOwnTiles(Group group) {
    try (Multiplier multiplier = workspace.multiplier.open(0, withPhases)) {
      loadMasks(group.array("masks", LONG), group.array("pivotBits", LONG));
      for (int tile = group.index(); tile < band.tiles(); tile += group.count()) {
        buildTile(multiplier, tile);
      }
      multiplier.takeFlips(1, (chunk, flipped) -> flipSigns(flipped));
    }
    if (withPhases) {
      addToGram(group);
    }
  }

  /** The pivot rows' masks in the panels that wait, and then their recipes. */
  private void loadMasks(long[] allMasks, long[] pivotBits) {
    for (int layer = filled(0); layer <= backlog.layer(); layer = filled(layer + 1)) {
      long[] masks = workspace.pivotMasks[layer];
      long active = 0;
      for (int k = 0; k < count; k++) {
        masks[k] =
            layer == backlog.layer()
                ? pivotBits[PIVOT_RECIPE + k]
                : Masks.of(allMasks, backlog.masksAt(layer), band.rows(), pivots[PIVOT_ROW + k]);
        active |= masks[k] == 0 ? 0 : 1L << k;
      }
      Arrays.fill(masks, count, PANEL, 0);
      masks[Masks.activeAt(PANEL, 0)] = active;
      workspace.masks[layer].load(masks, 0, PANEL, 0, 1);
    }
  }

  private void buildTile(Multiplier multiplier, int tile) {
    int top = backlog.layer();
    Target built = new Target(gather(tile, X), gather(tile, Z), 0, 1);
    // The copies catch up first. The last layer works in place.
    boolean changed = false;
    for (int layer = tile == backlog.leadTile() ? top : filled(0);
        layer < top;
        layer = filled(layer + 1)) {
      changed |= multiply(multiplier, layer, tile, built);
    }
    if (changed) {
      tidy(built);
    }
    if (multiply(multiplier, top, tile, built)) {
      tidy(built);
    }
  }

  private void addToGram(Group group) {
    int[] tilesAt = new int[band.tiles() / group.count() + 1];
    int tiles = 0;
    long withX = 0;
    long withZ = 0;
    for (int tile = group.index(); tile < band.tiles(); tile += group.count()) {
      Side x = backlog.pivots(pivotTiles, backlog.layer(), tile, X);
      Side z = backlog.pivots(pivotTiles, backlog.layer(), tile, Z);
      if (x.present(0) != 0 && z.present(0) != 0) {
        tilesAt[tiles++] = x.at();
        withX |= x.present(0);
        withZ |= z.present(0);
      }
    }
    int[] withBoth = Arrays.copyOf(tilesAt, tiles);
    for (long left = withZ; left != 0; left &= left - 1) {
      int k = Long.numberOfTrailingZeros(left);
      long line =
          TileMath.fastest()
              .gramLine(
                  pivotTiles, withBoth, Layout.pivotRows(band.rows()) + k, withX & ~(-1L << k));
      Exponents.atomicXor(pivots, GRAM + 2 * k, line);
    }
  }

  private boolean multiply(Multiplier multiplier, int layer, int tile, Target target) {
    return multiplier.multiply(
        backlog.pivots(pivotTiles, layer, tile, X),
        backlog.pivots(pivotTiles, layer, tile, Z),
        workspace.masks[layer],
        target);
  }

  private int filled(int from) {
    return Backlog.nextFilled(pivots, from);
  }

  /** Copies one side of the pivots' untouched rows. */
  private Side gather(int tile, int side) {
    Side source = band.side(tile, side);
    Side copy = backlog.pivots(pivotTiles, backlog.layer(), tile, side);
    long present = 0;
    for (int k = 0; k < count; k++) {
      int row = pivots[PIVOT_ROW + k];
      if (source.has(row)) {
        Lines.copy(source.words(), source.lineAt(row), pivotTiles, copy.lineAt(k));
        present |= 1L << k;
      }
    }
    copy.setPresent(0, present);
    tidy(copy);
    return copy;
  }

  private static void tidy(Target built) {
    tidy(built.x());
    tidy(built.z());
  }

  /** Leaves just the lines with a bit present. If there are any, tables read the others too. */
  private static void tidy(Side side) {
    side.dropZeros(0);
    long present = side.present(0);
    if (present != 0) {
      side.includeAll(0);
      side.setPresent(0, present);
    }
  }

  private void flipSigns(long flipped) {
    for (long left = flipped; left != 0; left &= left - 1) {
      Exponents.atomicXor(pivots, PIVOT_EXPONENT + Long.numberOfTrailingZeros(left), 2);
    }
  }
}
