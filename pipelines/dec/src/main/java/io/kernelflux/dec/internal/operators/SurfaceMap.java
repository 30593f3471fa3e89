package io.kernelflux.dec.internal.operators;

import io.kernelflux.dec.Dual;
import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.Geometry;
import io.kernelflux.dec.internal.mesh.Slots;
import io.kernelflux.dec.internal.mesh.Vec;
import io.kernelflux.dec.internal.operators.Hop.Carrier;
import io.kernelflux.dec.internal.operators.Hop.Cofaces;
import io.kernelflux.dec.internal.operators.Hop.Components;
import io.kernelflux.dec.internal.operators.Hop.Faces;
import java.util.Locale;

/** The linear operators that only a triangle mesh has. */
public record SurfaceMap(Kind kind, Dual dual) implements Factor {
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
    /** Vectors at the vertices from a primal 1-form, by corner weights. */
    SHARP,
    /** The same, by shares of the vertex's dual area. */
    SHARP_ALT,
    /** Vectors on the triangles from a dual 1-form, by least squares. */
    SHARP_DUAL
  }

  @Override
  public Relation relation() {
    return switch (kind) {
      case STAR, STAR_TRANSPOSED -> Relation.of(EDGE_TRIANGLES, TRIANGLE_EDGES);
      case DUAL_MEAN -> Relation.of(EDGE_TRIANGLES);
      case PRIMAL_MEAN -> Relation.of(EDGE_TRIANGLES, Faces.of(2, 0, 2));
      case FLAT -> Relation.of(Faces.of(1, 0, 2), new Components(0));
      case FLAT_DUAL -> Relation.of(EDGE_TRIANGLES, new Components(2));
      case SHARP, SHARP_ALT -> Relation.of(new Carrier(0), new Cofaces(0));
      case SHARP_DUAL -> Relation.of(new Carrier(2), TRIANGLE_EDGES);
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
      case SHARP, SHARP_ALT -> sharp(domain.complex());
      case SHARP_DUAL -> sharpDual(new Surface(domain, dual));
    };
  }

  @Override
  public String label() {
    return kind.name().toLowerCase(Locale.ROOT);
  }

  private static Rows star(Surface surface) {
    return surface.overSides(
        (sum, side, scale) -> {
          Vec weights = starWeights(surface, side);
          for (int places = 0; places < 3; places++) {
            sum.add(surface.edge(Surface.turned(side, places)), scale * part(weights, places));
          }
        });
  }

  private static Rows starTransposed(Surface surface) {
    return surface.overSides(
        (sum, side, scale) -> {
          for (int places = 0; places < 3; places++) {
            int other = Surface.turned(side, places);
            sum.add(surface.edge(other), scale * part(starWeights(surface, other), 3 - places));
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

  private Rows sharp(Complex complex) {
    Geometry geometry = complex.geometry(dual);
    Slots corners = complex.corners(2);
    int[] edges = complex.facets(2);
    double[] areas = complex.volumes(2);
    double[] dualAreas = geometry.dualVolumes(0);
    return (sum, component, scale) -> {
      int vertex = component / 3;
      for (int i = corners.starts()[vertex]; i < corners.starts()[vertex + 1]; i++) {
        int corner = corners.slots()[i];
        double weight = scale * geometry.cornerWeight(2, corner);
        weight *= kind == Kind.SHARP_ALT ? areas[corner / 3] / dualAreas[vertex] : 1;
        for (int places = 1; places <= 2; places++) {
          int other = Surface.turned(corner, places);
          double slope = part(gradient(complex, other), component);
          int edge = edges[Surface.turned(corner, 3 - places)];
          sum.add(edge, weight * (corner < other ? slope : -slope));
        }
      }
    };
  }

  private static double part(Vec vector, int component) {
    return component % 3 == 0 ? vector.x() : component % 3 == 1 ? vector.y() : vector.z();
  }

  /** Of the linear function that is 1 at this corner and 0 at its triangle's others. */
  private static Vec gradient(Complex complex, int corner) {
    int[] vertices = complex.vertices(2);
    Vec foot = Vec.at(complex.points(), vertices[Surface.turned(corner, 1)]);
    Vec base = Vec.at(complex.points(), vertices[Surface.turned(corner, 2)]).minus(foot);
    Vec normal = base.cross(Vec.at(complex.points(), vertices[corner]).minus(foot));
    return normal.cross(base).times(1 / normal.dot(normal));
  }

  /** The normal equations are 2 by 2 in a basis of the plane, so no rank has to be guessed. */
  private static Rows sharpDual(Surface surface) {
    double[] vectors = surface.complex.edgeVectors();
    double[] normals = surface.complex.normals();
    return (sum, component, scale) -> {
      int first = component - component % 3;
      Vec u = Vec.at(vectors, surface.edge(first));
      Vec v = Vec.at(normals, component / 3).cross(u);
      double uu = 0;
      double uv = 0;
      double vv = 0;
      for (int side = first; side < first + 3; side++) {
        Vec half = surface.halfDual(side);
        uu += half.dot(u) * half.dot(u);
        uv += half.dot(u) * half.dot(v);
        vv += half.dot(v) * half.dot(v);
      }
      for (int side = first; side < first + 3; side++) {
        Vec half = surface.halfDual(side).times(surface.share(side) / (uu * vv - uv * uv));
        double alongU = vv * half.dot(u) - uv * half.dot(v);
        double alongV = uu * half.dot(v) - uv * half.dot(u);
        double weight = part(u.times(alongU).plus(v.times(alongV)), component);
        sum.add(surface.edge(side), scale * weight);
      }
    };
  }
}
