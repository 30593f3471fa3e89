package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PANEL_NUMBER;
import static io.kernelflux.stabilizer.internal.elimination.Layout.X;
import static io.kernelflux.stabilizer.internal.elimination.Layout.Z;

import io.kernelflux.GroupFunction.Group;
import io.kernelflux.stabilizer.internal.elimination.Multiplier.Pivots;
import io.kernelflux.stabilizer.internal.elimination.Multiplier.Rows;

/** The twin of {@code apply-pivots.kernel}: a group takes an equal {@link Share} of the work. */
final class ApplyPivots {
  private static final long LEAST_ALLOWANCE_BYTES = 32 << 20;

  private final Band band;
  private final Backlog backlog;
  private final boolean withPhases;
  private final long[] tiles;
  private final long[] allMasks;
  private final long[] pivotTiles;
  private final long[] occupied;
  private final int[] exponents;
  private final int[] pivots;
  private final Workspace workspace = Workspace.ofThisThread();

  /** The first layer that the lead tile lacks, and that the others do. */
  private final int leadFrom;

  private final int othersFrom;

  private ApplyPivots(Group group, boolean afterLoop) {
    band = Band.of(group);
    withPhases = Band.withPhases(group);
    tiles = group.array("tiles", LONG);
    allMasks = group.array("masks", LONG);
    pivotTiles = group.array("pivotTiles", LONG);
    occupied = group.array("occupied", LONG);
    exponents = group.array("exponents", INT);
    pivots = group.array("pivots", INT);
    backlog = Backlog.of(band, allMasks, pivots[PANEL_NUMBER]);
    int none = backlog.layer() + 1;
    leadFrom = filled(afterLoop ? none : backlog.layer());
    othersFrom = filled(backlog.isDue() != afterLoop ? 0 : none);
  }

  static void run(Group group) {
    new ApplyPivots(group, false).applyShare(group);
  }

  /** Applies the panels that still wait when the loop has ended, or been cancelled. */
  static void finish(Group group) {
    if (group.array("pivots", INT)[PANEL_NUMBER] != Layout.NO_PANEL) {
      new ApplyPivots(group, true).applyShare(group);
    }
  }

  private void applyShare(Group group) {
    if (Math.min(leadFrom, othersFrom) > backlog.layer()) {
      return;
    }
    Share share = new Share(weights(), band.rows(), group.index(), group.count());
    int start = share.firstRow() & -Integer.SIZE;
    int length = share.endRow() - start;
    if (length > 0) {
      int blocks = (length - 1) / mostRowsInBlock(group.count()) + 1;
      int size = ((length - 1) / blocks | (Integer.SIZE - 1)) + 1;
      for (int block = start; block < share.endRow(); block += size) {
        applyToBlock(share, block, Math.min(size, share.endRow() - block));
      }
    }
  }

  /** Each thread keeps a block's masks on the heap, so many threads must take smaller blocks. */
  private int mostRowsInBlock(int threads) {
    long allowance = Math.max(LEAST_ALLOWANCE_BYTES, (long) tiles.length * Long.BYTES / 8);
    long rows = allowance / ((long) threads * backlog.depth() * Masks.BYTES_PER_ROW);
    return (int) Math.max(Integer.SIZE, Math.min(rows, Multiplier.MAX_ROWS));
  }

  /** For each tile, how many passes over one of its sides are due. */
  private int[] weights() {
    int[] weights = new int[band.tiles()];
    for (int tile = 0; tile < weights.length; tile++) {
      for (int layer = firstLayer(tile); layer <= backlog.layer(); layer = filled(layer + 1)) {
        weights[tile] += side(layer, tile, X).occupied() == 0 ? 0 : 1;
        weights[tile] += side(layer, tile, Z).occupied() == 0 ? 0 : 1;
      }
    }
    return weights;
  }

  private void applyToBlock(Share share, int block, int rows) {
    try (Multiplier multiplier = workspace.multiplier.open(rows)) {
      for (int layer = Math.min(leadFrom, othersFrom);
          layer <= backlog.layer();
          layer = filled(layer + 1)) {
        workspace.masks[layer].load(allMasks, backlog.masksAt(layer) + block, rows);
      }
      for (int tile = 0; tile < band.tiles(); tile++) {
        int from = Math.max(share.firstRow(tile) - block, 0);
        int to = Math.min(share.endRow(tile) - block, rows);
        if (from < to) {
          applyToTile(multiplier, tile, block, from, to);
        }
      }
      for (int row = 0; multiplier.mayFlip() && row < rows; row += Integer.SIZE) {
        Exponents.flip(exponents, band.rows(), block + row, multiplier.flips(row));
      }
    }
  }

  private void applyToTile(Multiplier multiplier, int tile, int block, int from, int to) {
    Rows x = new Rows(tiles, band.tileRow(tile, X, block), from, to);
    Rows z = new Rows(tiles, band.tileRow(tile, Z, block), from, to);
    if (withPhases) {
      RowsWithX signed = RowsWithX.of(backlog, tile, occupied);
      z = z.signedBy(x.at(), signed.from() - block, signed.to() - block);
    }
    for (int layer = firstLayer(tile); layer <= backlog.layer(); layer = filled(layer + 1)) {
      multiplier.multiply(side(layer, tile, Z), workspace.masks[layer], z);
      multiplier.multiply(side(layer, tile, X), workspace.masks[layer], x);
    }
  }

  private int filled(int from) {
    return Backlog.nextFilled(pivots, from);
  }

  private int firstLayer(int tile) {
    return tile == backlog.leadTile() ? leadFrom : othersFrom;
  }

  private Pivots side(int layer, int tile, int side) {
    return backlog.pivots(pivotTiles, occupied, layer, tile, side);
  }
}
