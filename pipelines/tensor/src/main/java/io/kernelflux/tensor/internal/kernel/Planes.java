package io.kernelflux.tensor.internal.kernel;

import io.kernelflux.tensor.internal.IntList;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/**
 * A pattern as the serial kernel takes it if the target has runs: planes, each a row of equal runs.
 *
 * @param along the axis of a run, whose elements are neighbours in the target
 * @param across from one run of a plane to the next
 * @param beyond the axes that lead from plane to plane
 */
record Planes(Axis along, Axis across, List<Axis> beyond) {
  /** A shorter run does not repay a loop of its own. */
  private static final int SHORTEST_RUN = 4;

  private static final Axis ONE_ELEMENT = new Axis(1, 1, 0, 1, 0);

  /** Whether merged axes, in the target's order, begin with a run that is long enough. */
  static boolean suit(List<Axis> axes) {
    return beginWithRun(axes) && axes.get(0).extent() >= SHORTEST_RUN;
  }

  /** Takes any pattern, since what is left over at a sub-block's edge may have no runs. */
  static Planes of(List<Axis> pattern) {
    Deque<Axis> rest = new ArrayDeque<>(pattern);
    Axis along = beginWithRun(pattern) ? rest.pop() : ONE_ELEMENT;
    Axis across = rest.isEmpty() ? ONE_ELEMENT : rest.pop();
    return new Planes(along, across, List.copyOf(rest));
  }

  int count() {
    return Axis.elements(beyond);
  }

  void addTo(IntList table) {
    along.addPlaceTo(table).add(along.extent());
    across.addPlaceTo(table).add(across.extent());
    addPlaces(table, beyond.size() - 1, Axis.NONE);
  }

  private void addPlaces(IntList table, int axis, Axis origin) {
    if (axis < 0) {
      origin.addPlaceTo(table);
      return;
    }
    for (int step = 0; step < beyond.get(axis).extent(); step++) {
      addPlaces(table, axis - 1, origin.moved(beyond.get(axis), step));
    }
  }

  private static boolean beginWithRun(List<Axis> axes) {
    return !axes.isEmpty() && axes.get(0).targetRow() == 1;
  }
}
