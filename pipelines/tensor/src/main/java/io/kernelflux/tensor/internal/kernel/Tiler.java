package io.kernelflux.tensor.internal.kernel;

import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.IntList;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Cuts sub-blocks into the patterns and tiles that {@code table.kernel} describes. */
final class Tiler {
  static final int SOURCE_INTS = 2;
  static final int TARGET_INTS = 4;
  static final int PLACE_INTS = 4;
  static final int AXIS_INTS = 7;
  static final int TILE_INTS = 10;
  static final int SHARE_INTS = 7;
  static final int INVERSE_BITS = 20;

  /** An int of the table, and its copies while the table grows. */
  private static final int BYTES_PER_INT = 4 * Integer.BYTES;

  /** A slab is in the cache already, so its patterns in planes can be larger than others. */
  private static final int LARGEST_PATTERN_OF_SLAB = 4096;

  /** Mixtures whose sub-blocks have the same axes, one for each leg. */
  record Alike(List<Axis> axes, List<Members> members) {}

  /** A box, and the record of its pattern. */
  private record Patterned(Box box, int pattern) {}

  /** The record of a target, its offset in the tensor, and the boxes that cover it. */
  private record Target(int member, int offset, List<Patterned> boxes) {}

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

  /** Covers some mixtures, each as a whole. Small ones share tiles. */
  void cover(Alike alike) {
    cover(Axis.merged(alike.axes()), Axis.NONE, alike.members());
  }

  /**
   * Covers the first slices on a leg of some mixtures. Their sources will be in the cache, so a
   * mixture need not stay together. Targets with runs come in the order of their addresses instead,
   * in which a core fetches ahead of its stores. Each must have a term, as in any rearrangement.
   */
  void coverSlab(List<Alike> kinds, int leg, int thickness) {
    List<Target> targets = new ArrayList<>();
    for (Alike alike : kinds) {
      List<Axis> sliced = new ArrayList<>(alike.axes());
      Axis slabs = sliced.set(leg, sliced.get(leg).withExtent(thickness));
      List<Axis> axes = Axis.merged(sliced);
      if (Planes.suit(axes)) {
        listTargets(axes, slabs, alike.members(), targets);
      } else {
        cover(axes, slabs, alike.members());
      }
    }
    targets.sort(Comparator.comparingInt(Target::offset));
    for (Target target : targets) {
      Members alone = new Members(0, 0, target.member, 1);
      for (Patterned each : target.boxes) {
        addTiles(each.pattern, each.box, each.box.repeated().extent(), alone);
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

  private void listTargets(List<Axis> axes, Axis slabs, List<Members> mixtures, List<Target> into) {
    List<Patterned> boxes = new ArrayList<>();
    for (Box box : Box.cover(axes, LARGEST_PATTERN_OF_SLAB)) {
      boxes.add(new Patterned(box, addPlanes(box, slabs)));
    }
    for (Members mixture : mixtures) {
      for (int n = 0; n < mixture.targetCount(); n++) {
        int member = mixture.targets() + n * TARGET_INTS;
        into.add(new Target(member, table.get(member), boxes));
      }
    }
  }

  /** Slabs will move the tiles along the axis {@code slabs}, unless that is {@link Axis#NONE}. */
  private void cover(List<Axis> axes, Axis slabs, List<Members> mixtures) {
    int widest = 1;
    boolean inPlanes = tiling == Tiling.SERIAL && Planes.suit(axes);
    for (Members mixture : mixtures) {
      widest = Math.max(widest, mixture.staged());
      inPlanes &= mixture.staged() > 0; // Else a target may lack terms.
    }
    int limit = Math.min(tiling.largestPattern, tiling.capacity / widest);
    for (Box box : Box.cover(axes, limit)) {
      int pattern = inPlanes ? addPlanes(box, slabs) : addPattern(box, slabs);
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
          addTiles(pattern, box, repeats, part);
        }
      }
    }
  }

  private int addPattern(Box box, Axis slabs) {
    List<Axis> axes = box.pattern();
    reserve((2 * axes.size() + 2) * AXIS_INTS);
    int pattern = beginPattern(box, slabs, 0);
    axes.forEach(axis -> addAxis(axis, axes));
    Box.inSourceOrder(axes).forEach(axis -> addAxis(axis, axes));
    return pattern;
  }

  private int addPlanes(Box box, Axis slabs) {
    Planes planes = Planes.of(box.pattern());
    reserve((planes.count() + 6) * PLACE_INTS);
    int pattern = beginPattern(box, slabs, planes.count());
    planes.addTo(table);
    return pattern;
  }

  private int beginPattern(Box box, Axis slabs, int planes) {
    int pattern = table.size();
    table.add(box.patternSize()).add(box.pattern().size()).add(planes);
    box.repeated().addPlaceTo(table);
    slabs.addPlaceTo(table);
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

  private void addTiles(int pattern, Box box, int repeats, Members members) {
    addTiles(pattern, box, box.outer().size() - 1, box.origin(), repeats, members);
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
