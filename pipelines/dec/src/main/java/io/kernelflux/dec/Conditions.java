package io.kernelflux.dec;

import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.Simplex;

/** What equations and simulations share of conditions on the boundary. */
final class Conditions {
  private Conditions() {}

  /** The facets that a flux through a region goes through. */
  static Region facetsOf(Region region) {
    int k = region.mesh().dimension() - 1;
    Region facets = region.dimension() == k ? region : region.inBoundary();
    if (facets.size() == 0) {
      throw new IllegalArgumentException(
          "A flux needs simplices of dimension %d to go through, but %s has none."
              .formatted(k, region.name()));
    }
    return facets;
  }

  /** Each vertex's share of the area of some facets. */
  static Field areas(Region facets) {
    Complex complex = facets.mesh().complex();
    int corners = facets.dimension() + 1;
    int[] vertices = complex.vertices(corners - 1);
    double[] areas = new double[complex.count(0)];
    for (int facet : facets.simplices()) {
      double share = Simplex.volume(complex.points(), vertices, corners - 1, facet) / corners;
      for (int slot = corners * facet; slot < corners * (facet + 1); slot++) {
        areas[vertices[slot]] += share;
      }
    }
    return new Field(facets.mesh(), FieldType.PRIMAL0, areas);
  }
}
