package io.kernelflux.tensor.internal.dense;

/** A column-major matrix that lies somewhere in a {@code double[]} or a {@code float[]}. */
public final class Window {
  final Object numbers;

  /** The numbers in an element: 2 if it is complex. */
  final int parts;

  private final int first;
  private final int pitch;

  /**
   * Both positions count elements.
   *
   * @param pitch how far each column starts after the one before
   */
  public Window(Object numbers, int parts, int first, int pitch) {
    this.numbers = numbers;
    this.parts = parts;
    this.first = first;
    this.pitch = pitch;
  }

  /** The part that begins at this element. */
  Window from(int row, int column) {
    return new Window(numbers, parts, first + row + pitch * column, pitch);
  }

  /** The index of a column's first number. */
  int start(int column) {
    return parts * (first + pitch * column);
  }

  boolean hasAdjacentColumns(int rows) {
    return rows == pitch;
  }
}
