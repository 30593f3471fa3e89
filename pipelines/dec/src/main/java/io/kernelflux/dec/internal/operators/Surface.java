package io.kernelflux.dec.internal.operators;

import io.kernelflux.dec.InvalidMeshException;
import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.DualKind;
import io.kernelflux.dec.internal.mesh.Geometry;
import io.kernelflux.dec.internal.mesh.Vec;
import java.util.Arrays;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;

/**
 * The operators that only a triangle mesh has. A <em>side</em> is an edge within one triangle:
 * {@code 3t + i} lies opposite corner i of triangle t.
 */
public final class Surface {
  private static final Hop TRIANGLES = Hop.cofaces(1);
  private static final Hop EDGES = Hop.faces(2, 1, 2);

  /** What the geometric star's rows and columns are multiplied by. */
  record Scales(IntToDoubleFunction rows, IntToDoubleFunction columns) {}

  /** What an edge's row gets from one of its one or two sides. */
  private interface SideTerm {
    void addTo(SparseRow sum, int side, double scale);
  }

  private final Complex complex;
  private final Geometry geometry;
  private final int[] edges;
  private final int[] starts;
  private final int[] sides;

  private Surface(Complex complex, DualKind dual) {
    this.complex = complex;
    geometry = complex.geometry(dual == DualKind.SIGNED ? DualKind.UNSIGNED : dual);
    edges = complex.facets(2);
    starts = complex.cofacets(1).starts();
    sides = complex.cofacets(1).slots();
  }

  /** The geometric star of a primal 1-form. */
  public static Factor star(DualKind dual) {
    return operator("star", dual, Surface::starRows, TRIANGLES, EDGES);
  }

  /**
   * A scaling of that star's rows, or of its columns. Together they give each row a length of 1 and
   * each column about that, which on thin triangles saves most of a solve's iterations.
   */
  public static Factor starScale(boolean ofRows) {
    return Operator.diagonal(
        "scale",
        Space.simplices(1),
        ofRows,
        domain -> ofRows ? domain.starScales.get().rows() : domain.starScales.get().columns());
  }

  /** The mean of a primal or a dual 0-form along each dual edge. */
  public static Factor mean(boolean primal, DualKind dual) {
    return primal
        ? operator("primal_mean", dual, Surface::primalMeanRows, TRIANGLES, Hop.faces(2, 0, 2))
        : operator("dual_mean", dual, Surface::dualMeanRows, TRIANGLES);
  }

  /** A primal 1-form, from vectors on the triangles. */
  public static Factor flat(DualKind dual) {
    return operator("flat_dual", dual, Surface::flatDualRows, TRIANGLES, Hop.components(2));
  }

  /** Vectors on the triangles from a dual 1-form, fitted to the whole dual edges. */
  public static Factor sharp(DualKind dual) {
    return new Operator(
        "sharp_dual",
        Relation.of(Hop.carrier(2), EDGES),
        dual,
        domain -> new Surface(domain.complex(), dual).sharpRows(true),
        domain -> requireDualEdges(domain.complex(), dual));
  }

  /** The same, fitted to each dual edge's half, as if the dual edge were straight. */
  public static Factor sharpByHalves(DualKind dual) {
    return operator(
        "sharp_halves", dual, surface -> surface.sharpRows(false), Hop.carrier(2), EDGES);
  }

  static Scales starScales(Complex complex) {
    Rows star = new Surface(complex, DualKind.BARYCENTRIC).starRows();
    double[] rows = new double[complex.count(1)];
    double[] columns = new double[rows.length];
    SparseRow row = new SparseRow(rows.length);
    for (int i = 0; i < rows.length; i++) {
      double length = row.set(star, i).length();
      for (int k = 0; k < row.size(); k++) {
        columns[row.column(k)] += row.weight(k) * row.weight(k) / length;
      }
    }
    Arrays.setAll(columns, i -> 1 / Math.sqrt(columns[i]));
    Rows scaled = star.times(new Rows.Diagonal(i -> columns[i]), rows.length);
    Arrays.setAll(rows, i -> 1 / row.set(scaled, i).length());
    return new Scales(i -> rows[i], i -> columns[i]);
  }

  private static Factor operator(
      String label, DualKind dual, Function<Surface, Rows> rows, Hop... hops) {
    return new Operator(
        label, Relation.of(hops), dual, domain -> rows.apply(new Surface(domain.complex(), dual)));
  }

  /** A triangle's vector takes two dual edges of some length. */
  private static void requireDualEdges(Complex complex, DualKind dual) {
    if (dual == DualKind.BARYCENTRIC) {
      return;
    }
    double[] lengths = complex.geometry(dual).dualVolumes(1);
    int[] edges = complex.facets(2);
    for (int side = 0; side < edges.length; side++) {
      if (lengths[edges[side]] == 0 && lengths[edges[turned(side, 1)]] == 0) {
        throw new InvalidMeshException(
            "A dual 1-form gives no vector in "
                + complex.describe(2, side / 3)
                + ", because circumcentres coincide there. Use the barycentric dual.",
            complex.given(2, side / 3),
            null);
      }
    }
  }

  private Rows starRows() {
    return overSides(
        (sum, side, scale) -> {
          Vec weights = starWeights(side);
          for (int places = 0; places < 3; places++) {
            sum.add(edges[turned(side, places)], scale * weights.along(places));
          }
        });
  }

  /**
   * What a side's half dual edge takes from that side and the next two. It is split into a part
   * across its own edge, and one along it that the other edges give.
   */
  private Vec starWeights(int side) {
    double[] vectors = complex.edgeVectors();
    Vec own = Vec.at(vectors, edges[side]);
    Vec first = Vec.at(vectors, edges[turned(side, 1)]);
    Vec second = Vec.at(vectors, edges[turned(side, 2)]);
    Vec normal = Vec.at(complex.normals(), side / 3);
    Vec half = geometry.halfDual(side).times(1 / own.dot(own));
    double along = own.dot(half) / normal.dot(first.cross(second));
    return new Vec(normal.dot(own.cross(half)), along * own.dot(second), -along * own.dot(first));
  }

  private Rows dualMeanRows() {
    return overSides((sum, side, scale) -> sum.add(side / 3, scale * share(side)));
  }

  /** Each half dual edge takes the linear interpolant at its middle. */
  private Rows primalMeanRows() {
    int[] corners = complex.vertices(2);
    return overSides(
        (sum, side, scale) -> {
          double twelfth = scale * share(side) / 12;
          sum.add(corners[side], 2 * twelfth);
          sum.add(corners[turned(side, 1)], 5 * twelfth);
          sum.add(corners[turned(side, 2)], 5 * twelfth);
        });
  }

  private Rows flatDualRows() {
    double[] vectors = complex.edgeVectors();
    return overSides(
        (sum, side, scale) ->
            sum.add(side / 3, Vec.at(vectors, edges[side]).times(scale * share(side))));
  }

  /** The normal equations are 2 by 2 in a basis of the plane, so no rank has to be guessed. */
  private Rows sharpRows(boolean whole) {
    double[] vectors = complex.edgeVectors();
    double[] normals = complex.normals();
    IntFunction<Vec> duals = whole ? geometry::wholeDual : geometry::halfDual;
    return (sum, component, scale) -> {
      int first = component - component % 3;
      Vec u = Vec.at(vectors, edges[first]);
      Vec v = Vec.at(normals, component / 3).cross(u);
      double uu = 0;
      double uv = 0;
      double vv = 0;
      for (int side = first; side < first + 3; side++) {
        Vec along = duals.apply(side);
        uu += along.dot(u) * along.dot(u);
        uv += along.dot(u) * along.dot(v);
        vv += along.dot(v) * along.dot(v);
      }
      for (int side = first; side < first + 3; side++) {
        double share = whole ? 1 : share(side);
        Vec along = duals.apply(side).times(share / (uu * vv - uv * uv));
        double alongU = vv * along.dot(u) - uv * along.dot(v);
        double alongV = uu * along.dot(v) - uv * along.dot(u);
        double weight = u.times(alongU).plus(v.times(alongV)).along(component % 3);
        sum.add(edges[side], scale * weight);
      }
    };
  }

  /** A row for each edge, as the sum over its sides. */
  private Rows overSides(SideTerm term) {
    return (sum, edge, scale) -> {
      for (int i = starts[edge]; i < starts[edge + 1]; i++) {
        term.addTo(sum, sides[i], scale);
      }
    };
  }

  /** The side or corner that comes so many places later in the same triangle. */
  private static int turned(int side, int places) {
    return side - side % 3 + (side + places) % 3;
  }

  /** The share of an edge's dual that lies in this triangle. Parts of no length share equally. */
  private double share(int side) {
    int edge = edges[side];
    int parts = starts[edge + 1] - starts[edge];
    double whole = geometry.dualVolumes(1)[edge];
    return parts == 1 || whole == 0 ? 1.0 / parts : geometry.halfDual(side).length() / whole;
  }
}
