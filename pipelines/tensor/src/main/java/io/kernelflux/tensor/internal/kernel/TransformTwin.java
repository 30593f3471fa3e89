package io.kernelflux.tensor.internal.kernel;

import static io.kernelflux.tensor.internal.kernel.TransformTable.AXIS_SOURCE_ROW;
import static io.kernelflux.tensor.internal.kernel.TransformTable.AXIS_TARGET_ROW;
import static io.kernelflux.tensor.internal.kernel.TransformTable.MEMBER_PITCH;
import static io.kernelflux.tensor.internal.kernel.TransformTable.SOURCE_INTS;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TARGET_END_TERM;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TARGET_FIRST_TERM;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TARGET_INTS;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TILE_INTS;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TILE_REPEATS;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TILE_SOURCES;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TILE_SOURCE_ROW;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TILE_STAGED;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TILE_TARGETS;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TILE_TARGET_COUNT;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TILE_TARGET_ROW;

import io.kernelflux.ElementType;
import io.kernelflux.GroupFunction.Group;
import io.kernelflux.tensor.ScalarType;

/**
 * Either transform kernel on the JVM device. If each target of a tile is just a multiple of one
 * source, it is moved directly. Otherwise the sources are gathered into rows, and summed there.
 *
 * <p>Where every factor is real, complex data is simply twice as many real numbers. Otherwise the
 * real and the imaginary parts are two planes, with a row for each.
 */
final class TransformTwin {
  /** A smaller source is in the cache already. */
  private static final int NUMBERS_WORTH_PREFETCHING = 1 << 17;

  /** The rows for a source that is not staged, and for the old target. */
  private static final int SPARE = 0;

  private static final ThreadLocal<Workspace> WORKSPACE = ThreadLocal.withInitial(Workspace::new);

  private static final class Workspace {
    final TileSide from = new TileSide(TILE_SOURCE_ROW, AXIS_SOURCE_ROW);
    final TileSide to = new TileSide(TILE_TARGET_ROW, AXIS_TARGET_ROW);
    final Rows rows = new Rows();
    final RowSum sumRe = new RowSum();
    final RowSum sumIm = new RowSum();

    @SuppressWarnings("UnusedVariable") // It keeps the prefetching loads alive.
    long touched;
  }

  private final Workspace own = WORKSPACE.get();
  private final boolean abelian;
  private final int[] plan;
  private final Storage coefficients;
  private final Storage source;
  private final Storage target;
  private final Factors factors;
  private final boolean complexCoefficients;
  private final boolean conjugate;
  private final boolean real;
  private final int sourceParts;
  private final int targetParts;

  // The tile in hand.
  private int repeats;
  private int sources;
  private int staged;
  private int targets;
  private int targetsEnd;

  private TransformTwin(Group group, ScalarType type, boolean abelian) {
    this.abelian = abelian;
    plan = group.array("plan", ElementType.INT);
    coefficients = new Storage(group, "coefficients", type);
    source = new Storage(group, "source", type);
    target = new Storage(group, "target", type);
    factors = new Factors(group);
    sourceParts = group.scalar("sourceParts").intValue();
    targetParts = type.isComplex() ? 2 : 1;
    complexCoefficients = group.scalar("coefficientParts").intValue() == 2;
    conjugate = group.scalar("conjugate").intValue() != 0 && sourceParts == 2;
    real = factors.areReal() && !complexCoefficients && !conjugate && sourceParts == targetParts;
  }

  /** Does an equal share of the tiles, which on this device may be more than the groups. */
  static void run(Group group, ScalarType type, boolean abelian) {
    TransformTwin twin = new TransformTwin(group, type, abelian);
    int first = group.scalar("tiles").intValue();
    long tiles = ((long) twin.plan.length - first) / TILE_INTS;
    int end = (int) (tiles * (group.index() + 1) / group.count());
    for (int tile = (int) (tiles * group.index() / group.count()); tile < end; tile++) {
      twin.moveTo(first + tile * TILE_INTS);
      twin.transformTile();
    }
  }

  private void moveTo(int tile) {
    repeats = plan[tile + TILE_REPEATS];
    sources = plan[tile + TILE_SOURCES];
    staged = plan[tile + TILE_STAGED];
    targets = plan[tile + TILE_TARGETS];
    targetsEnd = targets + plan[tile + TILE_TARGET_COUNT] * TARGET_INTS;
    own.from.moveTo(plan, tile, sourceParts, real);
    own.to.moveTo(plan, tile, targetParts, real);
  }

  private void transformTile() {
    if (source.length() >= NUMBERS_WORTH_PREFETCHING) {
      prefetch();
    }
    boolean direct = real && !factors.keepTarget() && hasOneTermEach();
    for (int repeat = 0; repeat < repeats; repeat++) {
      for (int s = 0; s < staged && !direct; s++) {
        gather(source, own.from, sources + s * SOURCE_INTS, repeat, s + 1);
      }
      for (int member = targets; member < targetsEnd; member += TARGET_INTS) {
        if (direct) {
          move(member, repeat);
        } else {
          sum(member, repeat);
        }
      }
    }
  }

  /** The target's order jumps about in the source, where the processor could not fetch ahead. */
  private void prefetch() {
    Pattern lines = own.from.lines(plan, repeats);
    for (int s = 0; s < staged; s++) {
      int member = sources + s * SOURCE_INTS;
      own.touched ^= source.touch(own.from.first(plan, member, 0), pitch(member), lines);
    }
  }

  private boolean hasOneTermEach() {
    for (int member = targets; member < targetsEnd; member += TARGET_INTS) {
      if (plan[member + TARGET_END_TERM] - plan[member + TARGET_FIRST_TERM] != 1) {
        return false;
      }
    }
    return true;
  }

  private void move(int member, int repeat) {
    int term = plan[member + TARGET_FIRST_TERM];
    int from = sourceOf(member, term);
    target.move(
        factors.alphaRe() * coefficients.get(term),
        source,
        own.from.first(plan, from, repeat),
        own.from.pattern.offsets(pitch(from)),
        own.to.first(plan, member, repeat),
        pitch(member),
        own.to.pattern);
  }

  private void sum(int member, int repeat) {
    Pattern pattern = own.to.pattern;
    own.sumRe.begin(pattern.size());
    own.sumIm.begin(pattern.size());
    int end = plan[member + TARGET_END_TERM];
    for (int term = plan[member + TARGET_FIRST_TERM]; term < end; term++) {
      addTerm(sourceOf(member, term), term, repeat);
    }
    if (factors.keepTarget()) {
      gather(target, own.to, member, repeat, SPARE);
      add(factors.betaRe(), factors.betaIm(), SPARE, own.to.planes(), false);
    }
    int first = own.to.first(plan, member, repeat);
    target.scatter(own.sumRe.flush(), first, pitch(member), pattern);
    if (own.to.planes() == 2) {
      target.scatter(own.sumIm.flush(), first + 1, pitch(member), pattern);
    }
  }

  private void addTerm(int from, int term, int repeat) {
    double re = coefficients.get(complexCoefficients ? 2 * term : term);
    double im = complexCoefficients ? coefficients.get(2 * term + 1) : 0;
    double byRe = factors.alphaRe() * re - factors.alphaIm() * im;
    double byIm = factors.alphaRe() * im + factors.alphaIm() * re;
    if (staged > 0) {
      add(byRe, byIm, (from - sources) / SOURCE_INTS + 1, own.from.planes(), conjugate);
      return;
    }
    gather(source, own.from, from, repeat, SPARE);
    add(byRe, byIm, SPARE, own.from.planes(), conjugate);
    own.sumRe.flush();
    if (!real) {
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
    int first = side.first(plan, member, repeat);
    for (int plane = 0; plane < side.planes(); plane++) {
      storage.gather(first + plane, pitch(member), side.pattern, row(slot, plane));
    }
  }

  private double[] row(int slot, int plane) {
    return own.rows.get(2 * slot + plane, own.to.pattern.size());
  }

  private int sourceOf(int member, int term) {
    return abelian ? sources + (member - targets) / TARGET_INTS * SOURCE_INTS : plan[term];
  }

  private int pitch(int member) {
    return plan[member + MEMBER_PITCH];
  }
}
