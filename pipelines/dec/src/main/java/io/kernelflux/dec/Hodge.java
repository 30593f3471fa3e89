package io.kernelflux.dec;

/** Which Hodge star an expression uses. */
public enum Hodge {
  /**
   * The default on a barycentric dual. Between 0-forms and n-forms it is the matrix of inner
   * products of Whitney forms, so solutions converge on any mesh and waves keep their energy. Its
   * inverse there is a linear solve.
   */
  WHITNEY,
  /**
   * The dual volume over the primal, both unsigned, as in CombinatorialSpaces.jl. Solutions
   * converge only on a circumcentric dual whose centres lie inside their simplices.
   */
  DIAGONAL,
  /**
   * On a surface's 1-forms, the star of CombinatorialSpaces.jl that is exact for constant forms;
   * otherwise the diagonal one. On a barycentric dual it is not symmetric, so waves do not keep
   * their energy. It is an error for solids.
   */
  GEOMETRIC,
  /**
   * The default on a circumcentric dual: the diagonal star with signed dual volumes. A part counts
   * as negative where a circumcentre lies outside its simplex. On a barycentric dual it is {@link
   * #DIAGONAL}.
   */
  SIGNED
}
