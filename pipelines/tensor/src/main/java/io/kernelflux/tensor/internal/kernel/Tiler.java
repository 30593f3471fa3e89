package io.kernelflux.tensor.internal.kernel;

import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.IntList;
import java.util.List;

/** Cuts sub-blocks into the patterns and tiles that {@code table.kernel} describes. */
final class Tiler {
  static final int SOURCE_INTS = 2;
  static final int TARGET_INTS = 4;
  static final int AXIS_INTS = 7;
  static final int TILE_INTS = 10;
  static final int SHARE_INTS = 8;
  static final int INVERSE_BITS = 20;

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
  private final IntList table;
  private final Tiling tiling;
  private final int tileSize;
  private final Allowance allowance;

  /** Adds patterns to the table as it goes, but tiles only when it is asked to. */
  Tiler(IntList table, Tiling tiling, int elements, Allowance allowance) {
    this.table = table;
    this.tiling = tiling;
    this.tileSize = tiling.tileFor(elements);
    this.allowance = allowance;
  }

  /** Sets aside the memory for that many more ints of a table. */
  void reserve(int ints) {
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
    int limit = Math.min(tiling.largestPattern, tiling.capacity / widest);
    for (Box box : Box.cover(Axis.merged(axes), limit)) {
      int pattern = addPattern(box, slabs);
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
          addTiles(pattern, box, box.outer().size() - 1, box.origin(), repeats, part);
        }
      }
    }
  }

  /** How many tiles there are so far. */
  int count() {
    return tiles.size() / TILE_INTS;
  }

  void addTilesToTable() {
    table.addAll(tiles);
  }

  private int addPattern(Box box, Axis slabs) {
    List<Axis> axes = box.pattern();
    reserve((2 * axes.size() + 2) * AXIS_INTS);
    int pattern = table.size();
    table.add(box.patternSize()).add(axes.size());
    box.repeated().addPlaceTo(table);
    slabs.addPlaceTo(table);
    axes.forEach(axis -> addAxis(axis, axes));
    Box.inSourceOrder(axes).forEach(axis -> addAxis(axis, axes));
    return pattern;
  }

  private void addAxis(Axis axis, List<Axis> pattern) {
    int slot = 1;
    for (Axis other : pattern) {
      slot *= other.targetDistance() < axis.targetDistance() ? other.extent() : 1;
    }
    axis.addPlaceTo(table).add(axis.extent());
    table.add((1 << INVERSE_BITS) / axis.extent() + 1).add(slot);
  }

  /** Walks the outer axes from this one down. The first is the one that tiles repeat along. */
  private void addTiles(
      int pattern, Box box, int outer, Axis origin, int repeats, Members members) {
    if (outer > 0) {
      Axis axis = box.outer().get(outer);
      for (int step = 0; step < axis.extent(); step++) {
        addTiles(pattern, box, outer - 1, origin.moved(axis, step), repeats, members);
      }
      return;
    }
    Axis axis = box.repeated();
    for (int left = axis.extent(); left > 0; left -= repeats) {
      reserve(TILE_INTS);
      origin.moved(axis, axis.extent() - left).addPlaceTo(tiles);
      tiles.add(pattern).add(Math.min(repeats, left));
      tiles.add(members.sources()).add(members.staged());
      tiles.add(members.targets()).add(members.targetCount());
    }
  }
}
