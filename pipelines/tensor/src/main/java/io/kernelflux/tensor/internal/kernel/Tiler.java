package io.kernelflux.tensor.internal.kernel;

import static io.kernelflux.tensor.internal.kernel.TransformTable.SOURCE_INTS;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TARGET_INTS;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TILE_INTS;

import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.IntList;
import java.util.List;

/** Cuts sub-blocks into the tiles of a {@link TransformTable}. */
final class Tiler {
  /** An int of the table, and its copies while the table grows. */
  private static final int BYTES_PER_INT = 4 * Integer.BYTES;

  /**
   * Consecutive records of sources and of targets. If none is staged, terms may name any source.
   */
  record Members(int sources, int staged, int targets, int targetCount) {
    int width() {
      return Math.max(staged, targetCount);
    }

    boolean isFollowedBy(Members next) {
      return staged > 0
          && next.staged > 0
          && next.sources == sources + staged * SOURCE_INTS
          && next.targets == targets + targetCount * TARGET_INTS;
    }

    Members and(Members next) {
      return new Members(sources, staged + next.staged, targets, targetCount + next.targetCount);
    }
  }

  private final IntList tiles = new IntList();
  private final Shapes shapes;
  private final Tiling tiling;
  private final int tileSize;
  private final Allowance allowance;

  Tiler(Shapes shapes, Tiling tiling, int elements, Allowance allowance) {
    this.shapes = shapes;
    this.tiling = tiling;
    this.tileSize = tiling.tileFor(elements);
    this.allowance = allowance;
  }

  /** Sets aside the memory for that many more ints of a table. */
  static void reserve(Allowance allowance, int ints) {
    allowance.take(ints, BYTES_PER_INT, "their tiles");
  }

  /**
   * Covers mixtures whose sub-blocks all have these axes. Small ones share tiles.
   *
   * @param slabs the axis along which slabs will move the tiles, or {@link Axis#NONE}
   */
  void cover(List<Axis> axes, Axis slabs, List<Members> mixtures) {
    int widest = 1;
    for (Members mixture : mixtures) {
      widest = Math.max(widest, mixture.staged());
    }
    int limit = Math.min(tiling.pattern, tiling.capacity / widest);
    for (Box box : Box.cover(Axis.merged(axes), limit)) {
      int shape = shapes.add(box, slabs);
      int size = box.patternSize();
      for (int next = 0; next < mixtures.size(); ) {
        Members members = mixtures.get(next++);
        int most = Math.min(tileSize / size / members.width(), tiling.maxRepeats);
        int repeats = Box.evenPiece(box.repeated().extent(), Math.max(1, most));
        int room = Math.max(1, Math.min(tileSize / repeats, tiling.capacity) / size);
        while (next < mixtures.size()
            && members.isFollowedBy(mixtures.get(next))
            && members.width() + mixtures.get(next).width() <= room) {
          members = members.and(mixtures.get(next++));
        }
        int atOnce = members.staged() > 0 ? members.targetCount() : room;
        for (int done = 0; done < members.targetCount(); done += atOnce) {
          int count = Math.min(atOnce, members.targetCount() - done);
          int targets = members.targets() + done * TARGET_INTS;
          Members part = new Members(members.sources(), members.staged(), targets, count);
          addTiles(shape, box, box.outer().size() - 1, box.origin(), repeats, part);
        }
      }
    }
  }

  /** How many tiles there are so far. */
  int count() {
    return tiles.size() / TILE_INTS;
  }

  void addTilesTo(IntList table) {
    table.addAll(tiles);
  }

  /** Walks the outer axes from this one down. The first is the one that tiles repeat along. */
  private void addTiles(int shape, Box box, int outer, Axis origin, int repeats, Members members) {
    if (outer > 0) {
      Axis axis = box.outer().get(outer);
      for (int step = 0; step < axis.extent(); step++) {
        addTiles(shape, box, outer - 1, origin.moved(axis, step), repeats, members);
      }
      return;
    }
    Axis axis = box.repeated();
    for (int left = axis.extent(); left > 0; left -= repeats) {
      reserve(allowance, TILE_INTS);
      tiles.add(shape).add(Math.min(repeats, left));
      origin.moved(axis, axis.extent() - left).addPlaceTo(tiles);
      tiles.add(members.sources()).add(members.staged());
      tiles.add(members.targets()).add(members.targetCount());
    }
  }
}
