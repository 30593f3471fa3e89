package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.stabilizer.internal.elimination.Layout.GRAM;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PANEL;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_COUNT;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_EXPONENT;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_RECIPE;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_ROW;
import static io.kernelflux.stabilizer.internal.elimination.Layout.TILE_WORDS;
import static io.kernelflux.stabilizer.internal.elimination.Layout.X;
import static io.kernelflux.stabilizer.internal.elimination.Layout.Z;

import io.kernelflux.GroupFunction.Group;
import io.kernelflux.stabilizer.internal.elimination.Multiplier.Pivots;
import io.kernelflux.stabilizer.internal.elimination.Multiplier.Rows;
import java.util.Arrays;

/** The twin of {@code build-pivots.kernel}: groups take the tiles in turn. */
final class BuildPivots {
  private final Band band;
  private final Backlog backlog;
  private final boolean withPhases;
  private final long[] tiles;
  private final int[] pivots;
  private final long[] pivotTiles;
  private final long[] occupied;
  private final int count;
  private final Masks[] masks = Workspace.ofThisThread().masks;
  private final long[] gram = new long[PANEL];

  private BuildPivots(Group group) {
    band = Band.of(group);
    backlog = Backlog.of(band, group.array("masks", LONG), group.iteration());
    withPhases = Band.withPhases(group);
    tiles = group.array("tiles", LONG);
    pivots = group.array("pivots", INT);
    pivotTiles = group.array("pivotTiles", LONG);
    occupied = group.array("occupied", LONG);
    count = pivots[PIVOT_COUNT];
  }

  static void run(Group group) {
    BuildPivots build = new BuildPivots(group);
    if (group.index() == 0) {
      RowsWithX.update(build.backlog, build.tiles, build.occupied);
    }
    if (build.count > 0) {
      build.buildOwnTiles(group);
    }
  }

  private void buildOwnTiles(Group group) {
    try (Multiplier multiplier = Workspace.ofThisThread().multiplier.open(count)) {
      loadMasks(group.array("masks", LONG), group.array("pivotBits", LONG));
      for (int tile = group.index(); tile < band.tiles(); tile += group.count()) {
        buildTile(multiplier, tile);
      }
      if (withPhases) {
        publishSigns(multiplier);
      }
    }
  }

  /** The pivot rows' masks in the panels that wait, and then their recipes. */
  private void loadMasks(long[] allMasks, long[] pivotBits) {
    long[] chosen = new long[count];
    for (int layer = filled(0); layer < backlog.layer(); layer = filled(layer + 1)) {
      for (int k = 0; k < count; k++) {
        chosen[k] = allMasks[backlog.masksAt(layer) + pivots[PIVOT_ROW + k]];
      }
      masks[layer].load(chosen, 0, count);
    }
    masks[backlog.layer()].load(pivotBits, PIVOT_RECIPE, count);
  }

  private void buildTile(Multiplier multiplier, int tile) {
    int top = backlog.layer();
    int x = gather(tile, X);
    int z = gather(tile, Z);
    // The copies catch up first. The last layer works in place, as its tables are copies too.
    boolean changed = false;
    int first = tile == backlog.leadTile() ? top : filled(0);
    for (int layer = first; layer <= top; layer = filled(layer + 1)) {
      if (layer == top && changed) {
        noteOccupancy(tile);
        changed = false;
      }
      changed |=
          multiplier.multiply(
              side(layer, tile, Z),
              masks[layer],
              new Rows(pivotTiles, z, 0, count).signedBy(x, 0, count));
      changed |=
          multiplier.multiply(
              side(layer, tile, X), masks[layer], new Rows(pivotTiles, x, 0, count));
    }
    if (changed) {
      noteOccupancy(tile);
    }
    long withX = occupied[backlog.occupiedAt(top, tile, X)];
    long withZ = withPhases && withX != 0 ? occupied[backlog.occupiedAt(top, tile, Z)] : 0;
    for (long left = withZ; left != 0; left &= left - 1) {
      int k = Long.numberOfTrailingZeros(left);
      gram[k] ^= TileMath.fastest().gramLine(pivotTiles, x, k, withX & ~(-1L << k));
    }
  }

  private int filled(int from) {
    return Backlog.nextFilled(pivots, from);
  }

  private Pivots side(int layer, int tile, int side) {
    return backlog.pivots(pivotTiles, occupied, layer, tile, side);
  }

  /** Copies one side of the pivots' untouched rows, notes their occupancy, and returns where to. */
  private int gather(int tile, int side) {
    int at = backlog.pivotsAt(backlog.layer(), tile, side);
    long occupancy = 0;
    for (int k = 0; k < count; k++) {
      int from = band.tileRow(tile, side, pivots[PIVOT_ROW + k]);
      occupancy |= Layout.copyRow(tiles, from, pivotTiles, at + k * TILE_WORDS) ? 1L << k : 0;
    }
    occupied[backlog.occupiedAt(backlog.layer(), tile, side)] = occupancy;
    Arrays.fill(pivotTiles, at + count * TILE_WORDS, at + PANEL * TILE_WORDS, 0);
    return at;
  }

  private void noteOccupancy(int tile) {
    for (int side = X; side <= Z; side++) {
      int at = backlog.pivotsAt(backlog.layer(), tile, side);
      long occupancy = 0;
      for (int k = 0; k < count; k++) {
        occupancy |= Layout.isZeroRow(pivotTiles, at + k * TILE_WORDS) ? 0 : 1L << k;
      }
      occupied[backlog.occupiedAt(backlog.layer(), tile, side)] = occupancy;
    }
  }

  private void publishSigns(Multiplier multiplier) {
    long flips = Layout.join(multiplier.flips(0), multiplier.flips(Integer.SIZE));
    for (int k = 0; k < count; k++) {
      Exponents.atomicXor(pivots, GRAM + 2 * k, (int) gram[k]);
      Exponents.atomicXor(pivots, GRAM + 2 * k + 1, (int) (gram[k] >>> 32));
      Exponents.atomicXor(pivots, PIVOT_EXPONENT + k, 2 * (int) (flips >>> k & 1));
    }
  }
}
