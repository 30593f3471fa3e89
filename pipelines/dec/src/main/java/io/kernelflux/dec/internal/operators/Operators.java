package io.kernelflux.dec.internal.operators;

import static io.kernelflux.dec.internal.operators.Operator.diagonal;
import static io.kernelflux.dec.internal.operators.Space.simplices;

import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.Conductances;
import io.kernelflux.dec.internal.mesh.DualKind;
import io.kernelflux.dec.internal.mesh.Geometry;
import io.kernelflux.dec.internal.mesh.Slots;
import java.util.Arrays;
import java.util.BitSet;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/** The weighted operators of meshes of any dimension, beside the stars. */
public final class Operators {
  private Operators() {}

  /** At each simplex, the sum over its vertices by the share of it that each one's dual has. */
  public static Factor cornerMean(Hop corners, DualKind dual) {
    return new Operator(
        "mean",
        Relation.of(corners),
        dual,
        domain -> cornerMeanRows(domain.complex().geometry(dual), corners.from().dimension()));
  }

  /** The transpose: at each vertex, the sum over the k-simplices that have it. */
  public static Factor cornerShares(int k, DualKind dual) {
    Relation around = Relation.of(IntStream.range(0, k).mapToObj(Hop::cofaces).toArray(Hop[]::new));
    return new Operator(
        "todual", around, dual, domain -> shareRows(domain.complex().geometry(dual), k));
  }

  /** Multiplies each k-simplex's value by the share of one of its corners. */
  public static Factor cornerWeight(int k, int position, DualKind dual) {
    return diagonal(
        "weight" + position,
        simplices(k),
        dual,
        domain -> {
          Geometry geometry = domain.complex().geometry(dual);
          return g -> geometry.cornerWeight(k, (k + 1) * g + position);
        });
  }

  /** The vector of a primal 1-form on each edge of a curve. */
  public static Factor sharpOnEdges() {
    return new Operator(
        "sharp_cell", Relation.of(Hop.carrier(1)), Operator.SOLE, Operators::edgeVectorRows);
  }

  /** Those vectors, averaged to the curve's vertices. */
  public static Factor sharpOnCurve() {
    Relation edges = Relation.of(Hop.carrier(0), Hop.cofaces(0));
    return new Operator("sharp", edges, Operator.SOLE, Operators::curveRows);
  }

  /**
   * The product d' star d on primal 0-forms, with the {@link WhitneyStar}. It comes to one weight
   * for each edge, which is several times quicker to work out than the product.
   */
  public static Factor stiffness(int n) {
    Relation neighbours = Relation.of(Hop.cofaces(0), Hop.faces(1, 0, n));
    return new Operator(
        "d' star d",
        neighbours,
        n,
        domain -> stiffnessRows(domain.complex(), domain.conductances.get()));
  }

  /** Divides by the diagonal of a square operator. */
  public static Factor jacobi(Stencil matrix) {
    return diagonal("jacobi", matrix.space(), matrix, domain -> inverseDiagonal(matrix, domain));
  }

  /** Multiplies by x, y or z of each edge's vector, or of each triangle's normal times its area. */
  public static Factor extent(int k, int axis) {
    String label = "extent_" + "xyz".charAt(axis);
    return diagonal(
        label, simplices(k), axis, domain -> g -> domain.complex().extent(k, g).along(axis));
  }

  /** Takes x, y or z of the vector at each vertex. */
  public static Factor component(int axis) {
    Rows rows = (sum, vertex, scale) -> sum.add(3 * vertex + axis, scale);
    return new Operator(
        "component_" + "xyz".charAt(axis), Relation.of(Hop.components(0)), axis, domain -> rows);
  }

  /** Multiplies by the size of each edge's dual. */
  public static Factor dualSize(DualKind dual) {
    return diagonal(
        "dual_size",
        simplices(1),
        dual,
        domain -> {
          double[] sizes = domain.complex().geometry(dual).dualVolumes(1);
          return edge -> sizes[edge];
        });
  }

  /** Keeps the values at the k-simplices of the boundary, and makes the others 0. */
  public static Factor onBoundary(int k) {
    return diagonal(
        "on_boundary",
        simplices(k),
        k,
        domain -> {
          BitSet boundary = new BitSet();
          Arrays.stream(domain.complex().boundary(k)).forEach(boundary::set);
          return g -> boundary.get(g) ? 1 : 0;
        });
  }

  private static Rows cornerMeanRows(Geometry geometry, int k) {
    int[] vertices = geometry.complex().vertices(k);
    return (sum, g, scale) -> {
      for (int slot = (k + 1) * g; slot < (k + 1) * (g + 1); slot++) {
        sum.add(vertices[slot], scale * geometry.cornerWeight(k, slot));
      }
    };
  }

  private static Rows shareRows(Geometry geometry, int k) {
    Slots corners = geometry.complex().corners(k);
    return (sum, v, scale) -> {
      for (int i = corners.starts()[v]; i < corners.starts()[v + 1]; i++) {
        int slot = corners.slots()[i];
        sum.add(Slots.tupleOf(slot, k + 1), scale * geometry.cornerWeight(k, slot));
      }
    };
  }

  private static Rows edgeVectorRows(Domain domain) {
    double[] vectors = domain.complex().edgeVectors();
    double[] lengths = domain.complex().volumes(1);
    return (sum, component, scale) -> {
      double length = lengths[component / 3];
      sum.add(component / 3, scale * vectors[component] / (length * length));
    };
  }

  private static Rows curveRows(Domain domain) {
    double[] lengths = domain.complex().volumes(1);
    Rows onEdges = edgeVectorRows(domain);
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

  static Rows stiffnessRows(Complex complex, double[] conductances) {
    Slots edges = complex.cofacets(0);
    int[] ends = complex.facets(1);
    return (sum, vertex, scale) -> {
      for (int i = edges.starts()[vertex]; i < edges.starts()[vertex + 1]; i++) {
        int slot = edges.slots()[i];
        double weight = scale * conductances[slot / 2];
        sum.add(vertex, weight);
        sum.add(ends[slot ^ 1], -weight);
      }
    };
  }

  static double[] conductances(Complex complex, IntToDoubleFunction coefficients) {
    double[] conductances = new double[complex.count(1)];
    Conductances byCell = new Conductances(complex);
    int[] edges = complex.faces(1);
    for (int cell = 0, slot = 0; slot < edges.length; cell++) {
      double coefficient = coefficients.applyAsDouble(cell);
      for (double part : byCell.of(cell)) {
        conductances[edges[slot++]] += coefficient * part;
      }
    }
    return conductances;
  }

  private static IntToDoubleFunction inverseDiagonal(Stencil matrix, Domain domain) {
    Rows rows = matrix.rows(domain);
    SparseRow row = new SparseRow(domain.length(matrix.space()));
    return i -> 1 / row.set(rows, i).weightOf(i);
  }
}
