package io.kernelflux.tensor.internal.kernel;

/** Writes the shapes of a {@link TransformTable}, in the form that one kind of device reads. */
interface Shapes {
  /**
   * Returns the record of a box's shape.
   *
   * @param slabs the axis that slabs are stacked along, or {@link Axis#NONE}
   */
  int add(Box box, Axis slabs);
}
