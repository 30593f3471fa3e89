package io.kernelflux.dec.internal.operators;

import io.kernelflux.dec.internal.mesh.Complex;
import org.jspecify.annotations.Nullable;

/** A complex, with what only operators need of it, worked out when first asked for. Thread-safe. */
public final class Domain {
  private final Complex complex;
  private @Nullable Pieces pieces;
  private double @Nullable [] conductances;
  private StarScale.@Nullable Scales starScales;

  public Domain(Complex complex) {
    this.complex = complex;
  }

  public Complex complex() {
    return complex;
  }

  public int length(Space space) {
    return switch (space.kind()) {
      case SIMPLICES -> complex.count(space.dimension());
      case VECTORS -> Math.multiplyExact(3, complex.count(space.dimension()));
      case PATCHES -> pieces().patches();
      case PIECES -> pieces().count();
    };
  }

  synchronized Pieces pieces() {
    if (pieces == null) {
      pieces = Pieces.of(complex);
    }
    return pieces;
  }

  synchronized StarScale.Scales starScales() {
    if (starScales == null) {
      starScales = StarScale.of(this);
    }
    return starScales;
  }

  synchronized double[] conductances() {
    if (conductances == null) {
      conductances = Stiffness.conductances(complex);
    }
    return conductances;
  }
}
