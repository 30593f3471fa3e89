package io.kernelflux.tensor.internal.kernel;

import static io.kernelflux.tensor.internal.kernel.TransformTable.SOURCE_INTS;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TARGET_END_TERM;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TARGET_FIRST_TERM;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TARGET_INTS;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TILE_REPEATS;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TILE_SHAPE;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TILE_SOURCES;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TILE_SOURCE_ROW;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TILE_STAGED;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TILE_TARGETS;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TILE_TARGET_COUNT;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TILE_TARGET_ROW;
import static io.kernelflux.tensor.internal.kernel.TwinTable.SHAPE_QUADS;
import static io.kernelflux.tensor.internal.kernel.TwinTable.SHAPE_SOURCE;
import static io.kernelflux.tensor.internal.kernel.TwinTable.SHAPE_TARGET;

/** The tile that a twin has in hand. It is moved, not made anew, since garbage fills the cache. */
final class Tile {
  int repeats;
  int staged;
  int targetCount;

  private final int[] plan;
  private final boolean abelian;
  private final TileSide from;
  private final TileSide to;
  private int shape;
  private int sources;
  private int targets;

  Tile(int[] plan, boolean abelian, TileSide from, TileSide to) {
    this.plan = plan;
    this.abelian = abelian;
    this.from = from;
    this.to = to;
  }

  /** Turns to a tile's record, moved that far along the slabs' leg. */
  void moveTo(int tile, int place) {
    shape = plan[tile + TILE_SHAPE];
    repeats = plan[tile + TILE_REPEATS];
    sources = plan[tile + TILE_SOURCES];
    staged = plan[tile + TILE_STAGED];
    targets = plan[tile + TILE_TARGETS];
    targetCount = plan[tile + TILE_TARGET_COUNT];
    from.moveTo(shape + SHAPE_SOURCE, tile + TILE_SOURCE_ROW, place);
    to.moveTo(shape + SHAPE_TARGET, tile + TILE_TARGET_ROW, place);
  }

  void prefetch(Prefetcher sourceLines, Prefetcher targetLines) {
    from.prefetch(sourceLines, sources, staged, SOURCE_INTS, repeats);
    to.prefetch(targetLines, targets, targetCount, TARGET_INTS, repeats);
  }

  int quads() {
    return plan[shape + SHAPE_QUADS];
  }

  /** The record of its nth staged source. */
  int source(int n) {
    return sources + n * SOURCE_INTS;
  }

  /** Which of the staged sources this record is. */
  int numberOf(int source) {
    return (source - sources) / SOURCE_INTS;
  }

  /** The record of its nth target. */
  int target(int n) {
    return targets + n * TARGET_INTS;
  }

  int firstTerm(int n) {
    return plan[target(n) + TARGET_FIRST_TERM];
  }

  int endTerm(int n) {
    return plan[target(n) + TARGET_END_TERM];
  }

  /** The record of the source of a term of its nth target. */
  int sourceOf(int n, int term) {
    return abelian ? source(n) : plan[term];
  }

  boolean hasOneTermEach() {
    for (int n = 0; n < targetCount; n++) {
      if (endTerm(n) - firstTerm(n) != 1) {
        return false;
      }
    }
    return true;
  }
}
