package io.kernelflux.tensor.internal.kernel;

/** A direction through a sub-block, and what a step along it adds to its rows and columns. */
record Axis(int extent, int sourceRow, int sourceColumn, int targetRow, int targetColumn) {
  /** Goes nowhere. As an origin, it is the first element. */
  static final Axis NONE = new Axis(1, 0, 0, 0, 0);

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

  /** Whether the next axis goes on where this one ends, in the source and in the target. */
  boolean isContinuedBy(Axis next) {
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
