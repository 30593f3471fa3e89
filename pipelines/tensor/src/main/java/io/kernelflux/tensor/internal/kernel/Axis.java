package io.kernelflux.tensor.internal.kernel;

import io.kernelflux.tensor.internal.IntList;
import java.util.ArrayList;
import java.util.List;

/** A direction through a sub-block, and what a step along it adds to its rows and columns. */
record Axis(int extent, int sourceRow, int sourceColumn, int targetRow, int targetColumn) {
  /** Goes nowhere. As an origin, it is the first element. */
  static final Axis NONE = new Axis(1, 0, 0, 0, 0);

  /** The fewest axes that make the same walk as these. */
  static List<Axis> merged(List<Axis> axes) {
    List<Axis> merged = new ArrayList<>(axes.size());
    for (Axis axis : axes) {
      int last = merged.size() - 1;
      if (last >= 0 && merged.get(last).isContinuedBy(axis)) {
        merged.set(last, merged.get(last).withExtent(merged.get(last).extent * axis.extent));
      } else if (axis.extent > 1) {
        merged.add(axis);
      }
    }
    return merged;
  }

  /** How many elements these axes span. */
  static int elements(List<Axis> axes) {
    int elements = 1;
    for (Axis axis : axes) {
      elements *= axis.extent;
    }
    return elements;
  }

  Axis withExtent(int newExtent) {
    return new Axis(newExtent, sourceRow, sourceColumn, targetRow, targetColumn);
  }

  /** The axis whose step is that many of this one's. */
  Axis every(int steps, int newExtent) {
    return NONE.moved(this, steps).withExtent(newExtent);
  }

  /** Takes this as a place, and moves it along another axis. */
  Axis moved(Axis along, int steps) {
    return new Axis(
        extent,
        sourceRow + steps * along.sourceRow,
        sourceColumn + steps * along.sourceColumn,
        targetRow + steps * along.targetRow,
        targetColumn + steps * along.targetColumn);
  }

  IntList addPlaceTo(IntList list) {
    return list.add(sourceRow).add(sourceColumn).add(targetRow).add(targetColumn);
  }

  /** Whether the next axis goes on where this one ends, in the source and in the target. */
  private boolean isContinuedBy(Axis next) {
    return every(extent, next.extent).equals(next);
  }

  /** Grows with the distance of a step in the source, whatever the pitch. */
  long sourceDistance() {
    return ((long) sourceColumn << Integer.SIZE) + sourceRow;
  }

  long targetDistance() {
    return ((long) targetColumn << Integer.SIZE) + targetRow;
  }
}
