package io.kernelflux.dec.internal.operators;

import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.Lazy;

/** A complex, with what only operators need of it, worked out when first asked for. Thread-safe. */
public final class Domain {
  private final Complex complex;
  final Lazy<Pieces> pieces;
  final Lazy<double[]> conductances;
  final Lazy<Surface.Scales> starScales;

  public Domain(Complex complex) {
    this.complex = complex;
    pieces = new Lazy<>(() -> new Pieces(complex));
    conductances = new Lazy<>(() -> Operators.conductances(complex, cell -> 1));
    starScales = new Lazy<>(() -> Surface.starScales(complex));
  }

  public Complex complex() {
    return complex;
  }

  /** The index by which the user knows an entry on simplices, or a component of a vector. */
  public int given(Space space, int index) {
    int width = space.kind() == Space.Kind.VECTORS ? 3 : 1;
    return width * complex.given(space.dimension(), index / width) + index % width;
  }

  public int length(Space space) {
    return switch (space.kind()) {
      case SIMPLICES -> complex.count(space.dimension());
      case VECTORS -> Math.multiplyExact(3, complex.count(space.dimension()));
      case PATCHES -> pieces.get().patches();
      case PIECES -> pieces.get().count();
      case PARTS -> (int) Math.pow(Math.ceil(StrictMath.cbrt(complex.count(0))), space.dimension());
    };
  }
}
