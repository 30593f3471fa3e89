package io.kernelflux.dec.internal.operators;

import io.kernelflux.dec.internal.mesh.Slots;

/** The vector field of a primal 1-form on a curve: on its edges, or averaged to its vertices. */
public record CurveSharp(boolean atVertices) implements Factor {
  @Override
  public Relation relation() {
    return atVertices
        ? Relation.of(new Hop.Carrier(0), new Hop.Cofaces(0))
        : Relation.of(new Hop.Carrier(1));
  }

  @Override
  public Rows rows(Domain domain) {
    double[] vectors = domain.complex().edgeVectors();
    double[] lengths = domain.complex().volumes(1);
    Rows onEdges =
        (sum, component, scale) -> {
          double length = lengths[component / 3];
          sum.add(component / 3, scale * vectors[component] / (length * length));
        };
    if (!atVertices) {
      return onEdges;
    }
    Slots edges = domain.complex().cofacets(0);
    return (sum, component, scale) -> {
      // At an end of the curve the two are one edge.
      int first = edges.slots()[edges.starts()[component / 3]] / 2;
      int last = edges.slots()[edges.starts()[component / 3 + 1] - 1] / 2;
      double weight = scale / (lengths[first] + lengths[last]);
      onEdges.addTo(sum, 3 * first + component % 3, weight * lengths[last]);
      onEdges.addTo(sum, 3 * last + component % 3, weight * lengths[first]);
    };
  }

  @Override
  public String label() {
    return atVertices ? "sharp" : "sharp_cell";
  }
}
