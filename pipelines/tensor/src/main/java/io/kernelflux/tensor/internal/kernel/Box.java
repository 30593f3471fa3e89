package io.kernelflux.tensor.internal.kernel;

import static java.util.Comparator.comparingLong;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A regular part of a sub-block: one pattern, laid down along some outer axes. The pattern reaches
 * about equally far along the target's memory and along the source's, so that both are met in runs.
 *
 * @param pattern in the target's order
 * @param outer nearest in memory first
 */
record Box(Axis origin, List<Axis> pattern, List<Axis> outer) {
  /** A cache line of doubles. Once a run has that, a short axis is only cut into equal pieces. */
  private static final int USEFUL_RUN = 8;

  private static final int LONG_AXIS = 64;

  /**
   * Cuts a sub-block into at most four boxes, whose patterns have at most {@code limit} elements.
   */
  static List<Box> cover(List<Axis> axes, int limit) {
    if (Axis.elements(axes) <= limit) {
      return List.of(new Box(Axis.NONE, axes, List.of()));
    }
    int[] taken = new int[axes.size()];
    Arrays.fill(taken, 1);
    List<Axis> bySource = inSourceOrder(axes);
    for (int run : new int[] {(int) Math.sqrt(limit), limit}) {
      lengthen(axes, axes, taken, run, limit);
      lengthen(axes, bySource, taken, run, limit);
    }
    List<Box> boxes = List.of(new Box(Axis.NONE, List.of(), List.of()));
    for (int k = 0; k < taken.length; k++) {
      List<Box> cut = new ArrayList<>(boxes.size());
      for (Box box : boxes) {
        box.cut(axes.get(k), evenPiece(axes.get(k).extent(), taken[k]), cut);
      }
      boxes = cut;
    }
    return boxes;
  }

  static List<Axis> inSourceOrder(List<Axis> axes) {
    List<Axis> sorted = new ArrayList<>(axes);
    sorted.sort(comparingLong(Axis::sourceDistance));
    return sorted;
  }

  /** The length of the fewest pieces of at most {@code most} that are as even as can be. */
  static int evenPiece(int extent, int most) {
    int pieces = (extent - 1) / most + 1;
    return (extent - 1) / pieces + 1;
  }

  int patternSize() {
    return Axis.elements(pattern);
  }

  /** The axis along which one tile repeats the pattern. */
  Axis repeated() {
    return outer.isEmpty() ? Axis.NONE : outer.get(0);
  }

  /** Takes more of the leading axes of an order, until they make a run of the wanted length. */
  private static void lengthen(
      List<Axis> axes, List<Axis> order, int[] taken, int wanted, int limit) {
    int run = 1;
    for (Axis axis : order) {
      int k = axes.indexOf(axis);
      int others = 1;
      for (int other = 0; other < taken.length; other++) {
        others *= other == k ? 1 : taken[other];
      }
      int needed = Math.min((wanted - 1) / run + 1, limit / others);
      int take = Math.min(axis.extent(), needed);
      // A remainder is a box of its own, which fetches the lines at its edge again.
      while (run >= USEFUL_RUN && axis.extent() <= LONG_AXIS && axis.extent() % take != 0) {
        take--;
      }
      taken[k] = Math.max(taken[k], take);
      run *= taken[k];
      if (taken[k] < axis.extent()) {
        return;
      }
    }
  }

  /** Adds an axis in pieces of this length, and makes another box of what is left over. */
  private void cut(Axis axis, int piece, List<Box> into) {
    int pieces = axis.extent() / piece;
    List<Axis> wider = outer;
    if (pieces > 1) {
      wider = plus(outer, axis.every(piece, pieces));
      wider.sort(comparingLong(each -> Math.min(each.sourceDistance(), each.targetDistance())));
    }
    into.add(new Box(origin, plus(pattern, axis.withExtent(piece)), wider));
    int rest = axis.extent() % piece;
    if (rest > 0) {
      into.add(
          new Box(origin.moved(axis, pieces * piece), plus(pattern, axis.withExtent(rest)), outer));
    }
  }

  private static List<Axis> plus(List<Axis> axes, Axis axis) {
    List<Axis> more = new ArrayList<>(axes);
    if (axis.extent() > 1) {
      more.add(axis);
    }
    return more;
  }
}
