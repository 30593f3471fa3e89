package io.kernelflux.tensor.internal.kernel;

import static io.kernelflux.tensor.internal.kernel.TransformTable.INVERSE_BITS;
import static io.kernelflux.tensor.internal.kernel.TransformTable.SOURCE_INTS;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TARGET_INTS;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TILE_INTS;

import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.IntList;
import java.util.List;

/** Cuts sub-blocks into tiles, and writes the shapes and the tiles of a {@link TransformTable}. */
final class Tiler {
  /** A tile's record, and its copies while the table grows. */
  private static final int BYTES_PER_TILE = 4 * TILE_INTS * Integer.BYTES;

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

  private final IntList table;
  private final IntList tiles = new IntList();
  private final Tiling tiling;
  private final int tileSize;
  private final Allowance allowance;

  /** Adds shapes to the table at once, and tiles when it is finished. */
  Tiler(IntList table, Tiling tiling, int elements, Allowance allowance) {
    this.table = table;
    this.tiling = tiling;
    this.tileSize = tiling.tileFor(elements);
    this.allowance = allowance;
  }

  /** Covers mixtures whose sub-blocks all have these axes. Small ones share tiles. */
  void cover(List<Axis> axes, List<Members> mixtures) {
    int widest = 1;
    for (Members mixture : mixtures) {
      widest = Math.max(widest, mixture.staged());
    }
    for (Box box : Box.cover(axes, Math.min(tiling.pattern, tiling.capacity / widest))) {
      int shape = addShape(box);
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

  /** Ends the table with the tiles, and returns their number. */
  int finish() {
    table.addAll(tiles);
    return tiles.size() / TILE_INTS;
  }

  private int addShape(Box box) {
    allowance.take(2 * box.pattern().size() + 1, BYTES_PER_TILE, "their tiles");
    int shape = table.size();
    table.add(box.patternSize()).add(box.pattern().size());
    addAxis(box.repeated(), List.of());
    box.pattern().forEach(axis -> addAxis(axis, box.pattern()));
    Box.inSourceOrder(box.pattern()).forEach(axis -> addAxis(axis, box.pattern()));
    return shape;
  }

  private void addAxis(Axis axis, List<Axis> pattern) {
    int slot = 1;
    for (Axis other : pattern) {
      slot *= other.targetDistance() < axis.targetDistance() ? other.extent() : 1;
    }
    table.add(axis.extent()).add((1 << INVERSE_BITS) / axis.extent() + 1);
    addPlace(table, axis).add(slot);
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
      allowance.take(1, BYTES_PER_TILE, "their tiles");
      tiles.add(shape).add(Math.min(repeats, left));
      addPlace(tiles, origin.moved(axis, axis.extent() - left));
      tiles.add(members.sources()).add(members.staged());
      tiles.add(members.targets()).add(members.targetCount());
    }
  }

  private static IntList addPlace(IntList list, Axis place) {
    list.add(place.sourceRow()).add(place.sourceColumn());
    return list.add(place.targetRow()).add(place.targetColumn());
  }
}
