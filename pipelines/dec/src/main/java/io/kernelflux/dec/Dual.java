package io.kernelflux.dec;

/** Where the dual mesh has its vertices. */
public enum Dual {
  /** At the mean of each simplex's vertices. It suits every mesh, and is the default. */
  BARYCENTRIC,

  /**
   * At equal distance from each simplex's vertices, so that dual cells are perpendicular to primal
   * ones. It suits meshes whose simplices contain that point, such as acute triangles.
   */
  CIRCUMCENTRIC
}
