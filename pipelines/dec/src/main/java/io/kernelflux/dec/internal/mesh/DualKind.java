package io.kernelflux.dec.internal.mesh;

import io.kernelflux.dec.Dual;

/** A dual mesh, and how its volumes are counted. */
public enum DualKind {
  BARYCENTRIC,
  /** Circumcentric. Where a centre lies outside its simplex, dual cells overlap. */
  UNSIGNED,
  /** Circumcentric. Parts beyond a simplex count as negative, so dual cells fill the mesh once. */
  SIGNED;

  public static DualKind of(Dual dual, boolean signed) {
    return dual == Dual.BARYCENTRIC ? BARYCENTRIC : signed ? SIGNED : UNSIGNED;
  }
}
