package io.kernelflux.dec.internal.mesh;

import java.util.Arrays;
import java.util.List;

/** The centres and volumes of one dual of a complex, each table built when first needed. */
public final class Geometry {
  /** How many roundings a circumcentre may be off by, in a simplex of fair shape. */
  private static final int ROUNDINGS = 1024;

  private final Complex complex;
  private final DualKind kind;
  private final List<Lazy<double[]>> centres = Lazy.byDimension(this::findCentres);
  private final List<Lazy<double[]>> dualVolumes = Lazy.byDimension(this::findDualVolumes);
  private final List<Lazy<double[]>> cornerWeights = Lazy.byDimension(this::findCornerWeights);

  Geometry(Complex complex, DualKind kind) {
    this.complex = complex;
    this.kind = kind;
  }

  public Complex complex() {
    return complex;
  }

  DualKind kind() {
    return kind;
  }

  /** Returns x, y and z of the centre of each k-simplex. */
  public double[] centres(int k) {
    return k == 0 ? complex.points() : centres.get(k).get();
  }

  /**
   * Returns the volume of each k-simplex's dual cell. One that is nothing but rounding, as on the
   * diagonal of a rectangle with circumcentres, is exactly 0.
   */
  public double[] dualVolumes(int k) {
    return dualVolumes.get(k).get();
  }

  /** Returns, for each slot of {@link Complex#faces}, the part of that face's dual in that cell. */
  public double[] dualVolumesByCell(int k) {
    int n = complex.dimension();
    int[] faces = complex.faces(k);
    int width = faces.length / complex.count(n);
    double[] parts = new double[faces.length];
    Chains.visit(
        this,
        n,
        k,
        (cell, simplex, volume) -> {
          int slot = width * cell;
          while (faces[slot] != simplex) {
            slot++;
          }
          parts[slot] += volume;
        });
    return parts;
  }

  /** Returns, for each slot of {@link Complex#vertices}, that corner's share of its simplex. */
  public double[] cornerWeights(int k) {
    return cornerWeights.get(k).get();
  }

  /** Returns one of {@link #cornerWeights}, and builds no table where they are all equal. */
  public double cornerWeight(int k, int slot) {
    return centresAreMeans(k) ? 1.0 / (k + 1) : cornerWeights(k)[slot];
  }

  /**
   * Returns, for a slot of a surface's {@link Complex#facets}, the oriented part of that edge's
   * dual which lies in the slot's triangle.
   */
  public Vec halfDual(int slot) {
    Vec inward = Vec.at(centres(2), slot / 3).minus(Vec.at(centres(1), complex.facets(2)[slot]));
    return inward.times(complex.incidence(2, slot));
  }

  /** Returns both parts of that dual edge, with the neighbour unfolded into the slot's plane. */
  public Vec wholeDual(int slot) {
    int edge = complex.facets(2)[slot];
    Vec along = complex.extent(1, edge).unit();
    Vec across = Vec.at(complex.normals(), slot / 3).cross(along);
    Slots sides = complex.cofacets(1);
    Vec whole = Vec.ZERO;
    for (int i = sides.starts()[edge]; i < sides.starts()[edge + 1]; i++) {
      Vec half = halfDual(sides.slots()[i]);
      double width = half.dot(Vec.at(complex.normals(), sides.slots()[i] / 3).cross(along));
      whole = whole.plus(along.times(half.dot(along))).plus(across.times(width));
    }
    return whole;
  }

  private boolean centresAreMeans(int k) {
    return kind == DualKind.BARYCENTRIC || k < 2;
  }

  private double[] findCentres(int k) {
    double[] points = complex.points();
    int[] tuples = complex.vertices(k);
    int count = complex.count(k);
    double[] found = new double[3 * count];
    for (int simplex = 0; simplex < count; simplex++) {
      if (centresAreMeans(k)) {
        Simplex.barycentre(points, tuples, k, simplex).store(found, simplex);
      } else {
        Simplex.circumcentre(points, tuples, k, simplex).store(found, simplex);
      }
    }
    return found;
  }

  private double[] findDualVolumes(int k) {
    int n = complex.dimension();
    double[] found = new double[complex.count(k)];
    if (k == n) {
      Arrays.fill(found, 1);
    } else if (k == 0) {
      int[] cells = complex.vertices(n);
      double[] volumes = complex.volumes(n);
      for (int cell = 0, slot = 0; cell < volumes.length; cell++) {
        for (int corner = 0; corner <= n; corner++, slot++) {
          found[cells[slot]] += cornerWeight(n, slot) * volumes[cell];
        }
      }
    } else {
      if (k == n - 1 && kind != DualKind.SIGNED) {
        addDualLengths(found);
      } else {
        Chains.visit(this, n, k, (cell, simplex, volume) -> found[simplex] += volume);
      }
      if (!centresAreMeans(n)) {
        clearNoise(k, found);
      }
    }
    return found;
  }

  /** The chains of one link, which every Laplacian needs, in a loop of their own. */
  private void addDualLengths(double[] found) {
    int n = complex.dimension();
    int[] facets = complex.facets(n);
    double[] cellCentres = centres(n);
    double[] facetCentres = centres(n - 1);
    for (int slot = 0; slot < facets.length; slot++) {
      Vec cell = Vec.at(cellCentres, Slots.tupleOf(slot, n + 1));
      found[facets[slot]] += cell.minus(Vec.at(facetCentres, facets[slot])).length();
    }
  }

  private void clearNoise(int k, double[] found) {
    int dualDimension = complex.dimension() - k;
    for (int simplex = 0; simplex < found.length; simplex++) {
      double noise =
          Simplex.roundingNoise(complex.points(), complex.vertices(k), k, simplex, dualDimension);
      if (Math.abs(found[simplex]) <= ROUNDINGS * noise) {
        found[simplex] = 0;
      }
    }
  }

  private double[] findCornerWeights(int k) {
    int[] tuples = complex.vertices(k);
    double[] found = new double[tuples.length];
    if (centresAreMeans(k)) {
      Arrays.fill(found, 1.0 / (k + 1));
      return found;
    }
    double[] volumes = complex.volumes(k);
    Chains.visit(
        this,
        k,
        0,
        (simplex, vertex, volume) -> {
          int slot = (k + 1) * simplex;
          while (tuples[slot] != vertex) {
            slot++;
          }
          found[slot] += volume / volumes[simplex];
        });
    return found;
  }
}
