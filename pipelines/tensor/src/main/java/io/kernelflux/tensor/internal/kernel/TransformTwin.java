package io.kernelflux.tensor.internal.kernel;

import static io.kernelflux.tensor.internal.kernel.TransformTable.TILE_INTS;
import static io.kernelflux.tensor.internal.kernel.TwinTable.SHARE_END_TILE;
import static io.kernelflux.tensor.internal.kernel.TwinTable.SHARE_EXTENT;
import static io.kernelflux.tensor.internal.kernel.TwinTable.SHARE_FIRST_TILE;
import static io.kernelflux.tensor.internal.kernel.TwinTable.SHARE_INTS;
import static io.kernelflux.tensor.internal.kernel.TwinTable.SHARE_PLACE;
import static io.kernelflux.tensor.internal.kernel.TwinTable.SHARE_SOURCE_STRIPS;
import static io.kernelflux.tensor.internal.kernel.TwinTable.SHARE_TARGET_STRIPS;
import static io.kernelflux.tensor.internal.kernel.TwinTable.SHARE_THICKNESS;
import static io.kernelflux.tensor.internal.kernel.TwinTable.STRIP_END;
import static io.kernelflux.tensor.internal.kernel.TwinTable.STRIP_INTS;
import static io.kernelflux.tensor.internal.kernel.TwinTable.STRIP_START;
import static io.kernelflux.tensor.internal.kernel.TwinTable.STRIP_STEP;

import io.kernelflux.ElementType;
import io.kernelflux.GroupFunction.Group;
import io.kernelflux.tensor.ScalarType;

/**
 * Either transform kernel on the JVM device. A large real tensor is summed where it lies, by {@link
 * QuadSums}. In any other, a target that is just a multiple of one source is moved directly, and
 * otherwise the sources are gathered into rows, and summed there.
 *
 * <p>Where every factor is real, complex data is simply twice as many real numbers. Otherwise the
 * real and the imaginary parts are two planes, with a row for each.
 */
final class TransformTwin {
  /** The slot for a source that is not staged, and for the old target. */
  private static final int SPARE = 0;

  private static final ThreadLocal<Workspace> WORKSPACE = ThreadLocal.withInitial(Workspace::new);

  private static final class Workspace {
    final int[] sourceOffsets = new int[2 * Tiling.THREADS.pattern];
    final int[] targetOffsets = new int[2 * Tiling.THREADS.pattern];
    final Terms terms = new Terms();
    final Rows rows = new Rows();
    final RowSum sumRe = new RowSum(rows, 0);
    final RowSum sumIm = new RowSum(rows, 1);
  }

  private final Workspace own = WORKSPACE.get();
  private final int[] plan;
  private final Storage coefficients;
  private final Storage source;
  private final Storage target;
  private final Factors factors;
  private final boolean complexCoefficients;
  private final boolean conjugate;
  private final boolean real;
  private final Tile tile;
  private final TileSide from;
  private final TileSide to;

  private TransformTwin(Group group, ScalarType type, boolean abelian) {
    plan = group.array("plan", ElementType.INT);
    coefficients = new Storage(group, "coefficients", type);
    source = new Storage(group, "source", type);
    target = new Storage(group, "target", type);
    factors = new Factors(group);
    int sourceParts = group.scalar("sourceParts").intValue();
    int targetParts = type.isComplex() ? 2 : 1;
    complexCoefficients = group.scalar("coefficientParts").intValue() == 2;
    conjugate = group.scalar("conjugate").intValue() != 0 && sourceParts == 2;
    real = factors.areReal() && !complexCoefficients && !conjugate && sourceParts == targetParts;
    from = new TileSide(plan, sourceParts, real, own.sourceOffsets);
    to = new TileSide(plan, targetParts, real, own.targetOffsets);
    tile = new Tile(plan, abelian, from, to);
  }

  /** Does one share of the tiles, which on this device may be more than the groups. */
  static void run(Group group, ScalarType type, boolean abelian) {
    int tiles = group.scalar("tiles").intValue();
    int share = tiles - (group.count() - group.index()) * SHARE_INTS;
    new TransformTwin(group, type, abelian).transformShare(share, tiles);
  }

  private void transformShare(int share, int tiles) {
    Prefetcher sourceLines = new Prefetcher(source);
    Prefetcher targetLines = new Prefetcher(target);
    prefetch(sourceLines, share, SHARE_SOURCE_STRIPS, from.parts);
    boolean overwrites = real && !factors.keepTarget();
    Quads quads = new Quads(plan, source, target);
    int first = plan[share + SHARE_FIRST_TILE];
    for (int n = first; n < plan[share + SHARE_END_TILE]; n++) {
      tile.moveTo(tiles + n * TILE_INTS, plan[share + SHARE_PLACE]);
      tile.prefetch(sourceLines, targetLines);
      QuadSums sums = overwrites && to.parts == 1 ? quads.sumsFor(tile) : null;
      // Quads need no fetch: the processor overlaps the misses of their stores with the sums.
      if (n == first && sums == null) {
        prefetch(targetLines, share, SHARE_TARGET_STRIPS, to.parts);
      }
      if (sums != null) {
        sumInPlace(sums);
      } else if (overwrites && from.pattern.length == 1 && tile.hasOneTermEach()) {
        moveEach();
      } else {
        sumInRows();
      }
    }
  }

  /** Fetches a slab's part of the strips from the one in this field up to the one in the next. */
  private void prefetch(Prefetcher lines, int share, int field, int parts) {
    for (int strip = plan[share + field]; strip < plan[share + field + 1]; strip += STRIP_INTS) {
      int step = plan[strip + STRIP_STEP];
      int round = step * plan[share + SHARE_EXTENT];
      for (int at = plan[strip + STRIP_START]; at < plan[strip + STRIP_END]; at += round) {
        int first = at + step * plan[share + SHARE_PLACE];
        lines.add(parts * first, parts * step * plan[share + SHARE_THICKNESS]);
      }
    }
    lines.finish();
  }

  private void sumInPlace(QuadSums sums) {
    for (int repeat = 0; repeat < tile.repeats; repeat++) {
      for (int n = 0; n < tile.targetCount; n++) {
        own.terms.clear();
        for (int term = tile.firstTerm(n); term != tile.endTerm(n); term++) {
          int origin = tile.sourceOf(n, term);
          double factor = factors.alphaRe() * coefficients.get(term);
          own.terms.add(from.first(origin, repeat), from.pitch(origin), factor);
        }
        sums.write(own.terms, to.first(tile.target(n), repeat), to.pitch(tile.target(n)));
      }
    }
  }

  private void moveEach() {
    for (int repeat = 0; repeat < tile.repeats; repeat++) {
      for (int n = 0; n < tile.targetCount; n++) {
        int term = tile.firstTerm(n);
        int origin = tile.sourceOf(n, term);
        target.move(
            to.first(tile.target(n), repeat),
            to.offsets(tile.target(n)),
            to.pattern,
            factors.alphaRe() * coefficients.get(term),
            source,
            from.first(origin, repeat),
            from.offsets(origin));
      }
    }
  }

  private void sumInRows() {
    for (int repeat = 0; repeat < tile.repeats; repeat++) {
      for (int n = 0; n < tile.staged; n++) {
        gather(source, from, tile.source(n), repeat, n + 1);
      }
      for (int n = 0; n < tile.targetCount; n++) {
        sum(n, repeat);
      }
    }
  }

  private void sum(int n, int repeat) {
    int member = tile.target(n);
    own.sumRe.begin(to.pattern.size());
    own.sumIm.begin(to.pattern.size());
    boolean plain = real && tile.staged > 0;
    int end = tile.endTerm(n);
    for (int term = tile.firstTerm(n); term < end; term++) {
      int origin = tile.sourceOf(n, term);
      if (plain) {
        own.sumRe.add(factors.alphaRe() * coefficients.get(term), row(slotOf(origin), 0));
      } else {
        addTerm(origin, term, repeat);
      }
    }
    if (factors.keepTarget()) {
      gather(target, to, member, repeat, SPARE);
      add(factors.betaRe(), factors.betaIm(), SPARE, to.planes(), false);
    }
    int first = to.first(member, repeat);
    target.scatter(own.sumRe.flush(), first, to.offsets(member), to.pattern);
    if (to.planes() == 2) {
      target.scatter(own.sumIm.flush(), first + 1, to.offsets(member), to.pattern);
    }
  }

  private void addTerm(int origin, int term, int repeat) {
    double re = coefficients.get(complexCoefficients ? 2 * term : term);
    double im = complexCoefficients ? coefficients.get(2 * term + 1) : 0;
    double byRe = factors.alphaRe() * re - factors.alphaIm() * im;
    double byIm = factors.alphaRe() * im + factors.alphaIm() * re;
    if (tile.staged > 0) {
      add(byRe, byIm, slotOf(origin), from.planes(), conjugate);
      return;
    }
    gather(source, from, origin, repeat, SPARE);
    add(byRe, byIm, SPARE, from.planes(), conjugate);
    own.sumRe.flush();
    if (to.planes() == 2) {
      own.sumIm.flush();
    }
  }

  /** Adds a multiple of what was gathered into a slot. Parts that are zero cost nothing. */
  private void add(double byRe, double byIm, int slot, int planes, boolean conjugated) {
    double sign = conjugated ? -1 : 1;
    own.sumRe.add(byRe, row(slot, 0));
    if (planes == 2) {
      own.sumIm.add(sign * byRe, row(slot, 1));
    }
    if (byIm != 0) {
      own.sumIm.add(byIm, row(slot, 0));
      if (planes == 2) {
        own.sumRe.add(-sign * byIm, row(slot, 1));
      }
    }
  }

  private void gather(Storage storage, TileSide side, int member, int repeat, int slot) {
    int first = side.first(member, repeat);
    for (int plane = 0; plane < side.planes(); plane++) {
      double[] row = own.rows.get(row(slot, plane), side.pattern.size());
      storage.gather(first + plane, side.offsets(member), side.pattern, row);
    }
  }

  private int slotOf(int origin) {
    return tile.numberOf(origin) + 1;
  }

  /** The sums have the first two. */
  private static int row(int slot, int plane) {
    return 2 + 2 * slot + plane;
  }
}
