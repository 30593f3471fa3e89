package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.stabilizer.internal.elimination.Layout.CHUNK;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PANEL_NUMBER;
import static io.kernelflux.stabilizer.internal.elimination.Layout.X;
import static io.kernelflux.stabilizer.internal.elimination.Layout.Z;

import io.kernelflux.GroupFunction.Group;
import io.kernelflux.stabilizer.internal.elimination.Multiplier.Target;

/** The twin of {@code apply-pivots.kernel}: a group takes an equal {@link Share} of the work. */
final class ApplyPivots {
  private static final long LEAST_ALLOWANCE_BYTES = 32 << 20;

  private final Band band;
  private final Backlog backlog;
  private final boolean withPhases;
  private final long[] allMasks;
  private final long[] pivotTiles;
  private final int[] exponents;
  private final int[] pivots;
  private final Workspace workspace = Workspace.ofThisThread();

  /** The first layer that the lead tile lacks, and that the others do. */
  private final int leadFrom;

  private final int othersFrom;

  private ApplyPivots(Group group, boolean afterLoop) {
    band = Band.of(group);
    withPhases = Band.withPhases(group);
    allMasks = group.array("masks", LONG);
    pivotTiles = group.array("pivotTiles", LONG);
    exponents = group.array("exponents", INT);
    pivots = group.array("pivots", INT);
    backlog = Backlog.of(group, band, pivots[PANEL_NUMBER]);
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
    Share share = new Share(weights(), Layout.chunksFor(band.rows()), group.index(), group.count());
    int length = share.endChunk() - share.firstChunk();
    if (length > 0) {
      int size = (length - 1) / ((length - 1) / mostChunksInBlock(group.count()) + 1) + 1;
      for (int first = share.firstChunk(); first < share.endChunk(); first += size) {
        applyToBlock(share, first, Math.min(first + size, share.endChunk()));
      }
    }
  }

  /** Each thread keeps a block's lookups on the heap, so many threads must take smaller blocks. */
  private int mostChunksInBlock(int threads) {
    long allowance =
        Math.max(LEAST_ALLOWANCE_BYTES, band.tileWords().length * (long) Long.BYTES / 8);
    long chunks = allowance / ((long) threads * backlog.depth() * Masks.BYTES_PER_ROW * CHUNK);
    return (int) Math.max(1, Math.min(chunks, Multiplier.MAX_CHUNKS));
  }

  /** The work that is due in each tile. Signs cost a third of a pass over one side. */
  private int[] weights() {
    int[] weights = new int[band.tiles()];
    for (int tile = 0; tile < weights.length; tile++) {
      for (int layer = firstLayer(tile); layer <= backlog.layer(); layer = filled(layer + 1)) {
        boolean x = pivots(layer, tile, X).present(0) != 0;
        boolean z = pivots(layer, tile, Z).present(0) != 0;
        weights[tile] += (x ? 3 : 0) + (z ? 3 : 0) + (x && z && withPhases ? 1 : 0);
      }
    }
    return weights;
  }

  private void applyToBlock(Share share, int first, int end) {
    try (Multiplier multiplier = workspace.multiplier.open(first, withPhases)) {
      for (int layer = Math.min(leadFrom, othersFrom);
          layer <= backlog.layer();
          layer = filled(layer + 1)) {
        workspace.masks[layer].load(allMasks, backlog.masksAt(layer), band.rows(), first, end);
      }
      // The lead tile comes last, and so is still in the cache for the next search.
      for (int step = 1; step <= band.tiles(); step++) {
        int tile = (backlog.leadTile() + step) % band.tiles();
        int from = Math.max(share.firstChunk(tile), first);
        int to = Math.min(share.endChunk(tile), end);
        if (from < to) {
          applyToTile(
              multiplier, tile, new Target(band.side(tile, X), band.side(tile, Z), from, to));
        }
      }
      multiplier.takeFlips(
          end, (chunk, rows) -> Exponents.flip(exponents, band.rows(), chunk, rows));
    } finally {
      workspace.unloadMasks();
    }
  }

  private void applyToTile(Multiplier multiplier, int tile, Target target) {
    for (int layer = firstLayer(tile); layer <= backlog.layer(); layer = filled(layer + 1)) {
      multiplier.multiply(
          pivots(layer, tile, X), pivots(layer, tile, Z), workspace.masks[layer], target);
    }
  }

  private int filled(int from) {
    return Backlog.nextFilled(pivots, from);
  }

  private int firstLayer(int tile) {
    return tile == backlog.leadTile() ? leadFrom : othersFrom;
  }

  private Side pivots(int layer, int tile, int side) {
    return backlog.pivots(pivotTiles, layer, tile, side);
  }
}
