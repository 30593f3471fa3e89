package io.kernelflux.dec.internal.operators;

import io.kernelflux.dec.InvalidMeshException;
import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.DualKind;
import io.kernelflux.dec.internal.mesh.Vec;
import io.kernelflux.dec.internal.operators.Hop.Carrier;
import io.kernelflux.dec.internal.operators.Hop.Cofaces;
import io.kernelflux.dec.internal.operators.Hop.Components;
import io.kernelflux.dec.internal.operators.Hop.Faces;
import java.util.Locale;
import java.util.function.IntFunction;

/** The linear operators that only a triangle mesh has. */
public record SurfaceMap(Kind kind, DualKind dual) implements Factor {
  private static final Hop EDGE_TRIANGLES = new Cofaces(1);
  private static final Hop TRIANGLE_EDGES = Faces.of(2, 1, 2);

  /** What it computes. */
  public enum Kind {
    /** The geometric star of a primal 1-form. */
    STAR,
    STAR_TRANSPOSED,
    /** The mean of a dual 0-form along each dual edge. */
    DUAL_MEAN,
    /** The mean of a primal 0-form along each dual edge. */
    PRIMAL_MEAN,
    /** A primal 1-form from vectors at the vertices. */
    FLAT,
    /** A primal 1-form from vectors on the triangles. */
    FLAT_DUAL,
    /** Vectors on the triangles from a dual 1-form, fitted to the whole dual edges. */
    SHARP_DUAL,
    /** The same, fitted to each dual edge's half, as if the dual edge were straight. */
    SHARP_HALVES
  }

  @Override
  public Relation relation() {
    return switch (kind) {
      case STAR, STAR_TRANSPOSED -> Relation.of(EDGE_TRIANGLES, TRIANGLE_EDGES);
      case DUAL_MEAN -> Relation.of(EDGE_TRIANGLES);
      case PRIMAL_MEAN -> Relation.of(EDGE_TRIANGLES, Faces.of(2, 0, 2));
      case FLAT -> Relation.of(Faces.of(1, 0, 2), new Components(0));
      case FLAT_DUAL -> Relation.of(EDGE_TRIANGLES, new Components(2));
      case SHARP_DUAL, SHARP_HALVES -> Relation.of(new Carrier(2), TRIANGLE_EDGES);
    };
  }

  @Override
  public Rows rows(Domain domain) {
    return switch (kind) {
      case STAR -> star(new Surface(domain, dual));
      case STAR_TRANSPOSED -> starTransposed(new Surface(domain, dual));
      case DUAL_MEAN -> dualMean(new Surface(domain, dual));
      case PRIMAL_MEAN -> primalMean(new Surface(domain, dual));
      case FLAT -> flat(domain.complex());
      case FLAT_DUAL -> flatDual(new Surface(domain, dual));
      case SHARP_DUAL, SHARP_HALVES -> sharpDual(new Surface(domain, dual));
    };
  }

  @Override
  public String label() {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  /** A triangle's vector takes two dual edges of some length. */
  @Override
  public void check(Domain domain) {
    if (kind != Kind.SHARP_DUAL || dual == DualKind.BARYCENTRIC) {
      return;
    }
    double[] lengths = domain.complex().geometry(dual).dualVolumes(1);
    int[] edges = domain.complex().facets(2);
    for (int side = 0; side < edges.length; side++) {
      if (lengths[edges[side]] == 0 && lengths[edges[Surface.turned(side, 1)]] == 0) {
        throw new InvalidMeshException(
            "A dual 1-form gives no vector in "
                + domain.complex().describe(2, side / 3)
                + ", because circumcentres coincide there. Use the barycentric dual.",
            side / 3,
            null);
      }
    }
  }

  private static Rows star(Surface surface) {
    return surface.overSides(
        (sum, side, scale) -> {
          Vec weights = starWeights(surface, side);
          for (int places = 0; places < 3; places++) {
            sum.add(surface.edge(Surface.turned(side, places)), scale * weights.along(places));
          }
        });
  }

  private static Rows starTransposed(Surface surface) {
    return surface.overSides(
        (sum, side, scale) -> {
          for (int places = 0; places < 3; places++) {
            int other = Surface.turned(side, places);
            sum.add(
                surface.edge(other), scale * starWeights(surface, other).along((3 - places) % 3));
          }
        });
  }

  /**
   * What a side's half dual edge takes from that side and the next two. It is split into a part
   * across its own edge, and one along it that the other edges give.
   */
  private static Vec starWeights(Surface surface, int side) {
    double[] vectors = surface.complex.edgeVectors();
    Vec own = Vec.at(vectors, surface.edge(side));
    Vec first = Vec.at(vectors, surface.edge(Surface.turned(side, 1)));
    Vec second = Vec.at(vectors, surface.edge(Surface.turned(side, 2)));
    Vec normal = Vec.at(surface.complex.normals(), side / 3);
    Vec half = surface.halfDual(side).times(1 / own.dot(own));
    double along = own.dot(half) / normal.dot(first.cross(second));
    return new Vec(normal.dot(own.cross(half)), along * own.dot(second), -along * own.dot(first));
  }

  private static Rows dualMean(Surface surface) {
    return surface.overSides((sum, side, scale) -> sum.add(side / 3, scale * surface.share(side)));
  }

  /** Each half dual edge takes the linear interpolant at its middle. */
  private static Rows primalMean(Surface surface) {
    int[] corners = surface.complex.vertices(2);
    return surface.overSides(
        (sum, side, scale) -> {
          double twelfth = scale * surface.share(side) / 12;
          sum.add(corners[side], 2 * twelfth);
          sum.add(corners[Surface.turned(side, 1)], 5 * twelfth);
          sum.add(corners[Surface.turned(side, 2)], 5 * twelfth);
        });
  }

  private static Rows flat(Complex complex) {
    double[] vectors = complex.edgeVectors();
    int[] ends = complex.vertices(1);
    return (sum, edge, scale) -> {
      Vec half = Vec.at(vectors, edge).times(scale / 2);
      sum.add(ends[2 * edge], half);
      sum.add(ends[2 * edge + 1], half);
    };
  }

  private static Rows flatDual(Surface surface) {
    double[] vectors = surface.complex.edgeVectors();
    return surface.overSides(
        (sum, side, scale) ->
            sum.add(
                side / 3, Vec.at(vectors, surface.edge(side)).times(scale * surface.share(side))));
  }

  /** The normal equations are 2 by 2 in a basis of the plane, so no rank has to be guessed. */
  private Rows sharpDual(Surface surface) {
    double[] vectors = surface.complex.edgeVectors();
    double[] normals = surface.complex.normals();
    IntFunction<Vec> duals =
        kind == Kind.SHARP_DUAL ? surface.geometry::wholeDual : surface::halfDual;
    return (sum, component, scale) -> {
      int first = component - component % 3;
      Vec u = Vec.at(vectors, surface.edge(first));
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
        double share = kind == Kind.SHARP_DUAL ? 1 : surface.share(side);
        Vec along = duals.apply(side).times(share / (uu * vv - uv * uv));
        double alongU = vv * along.dot(u) - uv * along.dot(v);
        double alongV = uu * along.dot(v) - uv * along.dot(u);
        double weight = u.times(alongU).plus(v.times(alongV)).along(component % 3);
        sum.add(surface.edge(side), scale * weight);
      }
    };
  }
}
