package io.kernelflux.dec.internal.operators;

/** The operators that make vector fields, or read them. */
public final class Vectors {
  private Vectors() {}

  /** Adds up x, y and z of the vector on each k-simplex. */
  public static Factor componentSum(int k) {
    Relation components = Relation.of(Hop.components(k));
    return new Operator("component_sum", components, Operator.SOLE, components::rows);
  }
}
