package io.kernelflux.dec;

/** Which Hodge star an expression uses. */
public enum Hodge {
  /** The dual volume over the primal, both unsigned. The default for curves and solids. */
  DIAGONAL,
  /**
   * On a surface's 1-forms, the star that is exact for constant forms; otherwise the diagonal one.
   * On a barycentric dual its inverse is a linear solve. The default for surfaces, and an error for
   * solids.
   */
  GEOMETRIC,
  /**
   * The diagonal star with signed dual volumes: a part counts as negative where a circumcentre lies
   * outside its simplex. On a barycentric dual it is {@link #DIAGONAL}.
   */
  SIGNED
}
