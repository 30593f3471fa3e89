package io.kernelflux.dec.internal.mesh;

import io.kernelflux.dec.Dual;

/** Generated meshes. */
public final class Shapes {
  /**
   * The cells of one tile, by dimension. Bit a of a corner is its step along axis a. A cube has a
   * right-handed cell for each path along the axes from its first corner to its last.
   */
  private static final int[][] PATTERNS = {
    {},
    {0, 1},
    {0, 1, 2, 1, 3, 2},
    {0, 1, 3, 7, 0, 2, 6, 7, 0, 4, 5, 7, 1, 0, 5, 7, 2, 0, 3, 7, 4, 0, 6, 7}
  };

  private Shapes() {}

  public static Complex icosphere(int subdivisions) {
    if (subdivisions < 0) {
      throw new IllegalArgumentException(
          "The subdivisions must be 0 or more, but are " + subdivisions + ".");
    }
    Cells.requireRoom(2, (long) (20 * Math.pow(4, subdivisions)));
    Complex sphere = icosahedron();
    for (int level = 0; level < subdivisions; level++) {
      sphere = subdivide(sphere);
    }
    return sphere;
  }

  /** A line, a rectangle or a box, with so many tiles and such a size along each axis. */
  public static Complex lattice(int[] tiles, double... sizes) {
    int dimension = tiles.length;
    int[] pattern = PATTERNS[dimension];
    double tileCount = 1;
    for (int axis = 0; axis < dimension; axis++) {
      if (tiles[axis] < 1 || !(sizes[axis] > 0) || Double.isInfinite(sizes[axis])) {
        throw new IllegalArgumentException(
            "Each axis needs 1 or more steps and a finite size above 0, but %s has %d and %s."
                .formatted("xyz".charAt(axis), tiles[axis], sizes[axis]));
      }
      tileCount *= tiles[axis];
    }
    Cells.requireRoom(dimension, (long) (tileCount * pattern.length / (dimension + 1)));

    int[] strides = new int[dimension + 1];
    strides[0] = 1;
    int[] offsets = new int[pattern.length];
    for (int axis = 0; axis < dimension; axis++) {
      strides[axis + 1] = strides[axis] * (tiles[axis] + 1);
      for (int i = 0; i < pattern.length; i++) {
        offsets[i] += (pattern[i] >> axis & 1) * strides[axis];
      }
    }
    double[] points = new double[3 * strides[dimension]];
    int[] cells = new int[(int) (tileCount * pattern.length)];
    for (int vertex = 0, slot = 0; vertex < strides[dimension]; vertex++) {
      boolean startsTile = true;
      for (int axis = 0; axis < dimension; axis++) {
        int step = vertex % strides[axis + 1] / strides[axis];
        points[3 * vertex + axis] = sizes[axis] * ((double) step / tiles[axis]);
        startsTile &= step < tiles[axis];
      }
      for (int i = 0; startsTile && i < offsets.length; i++) {
        cells[slot++] = vertex + offsets[i];
      }
    }
    return Complex.of(dimension, points, cells);
  }

  /** The poles are vertices 0 and 11, and between them lie two rings of five. */
  private static Complex icosahedron() {
    double[] points = new double[3 * 12];
    new Vec(0, 0, 1).store(points, 0);
    new Vec(0, 0, -1).store(points, 11);
    int[] cells = new int[3 * 20];
    for (int i = 0; i < 10; i++) {
      boolean upper = i % 2 == 0;
      double angle = Math.PI * i / 5;
      new Vec(2 * StrictMath.cos(angle), 2 * StrictMath.sin(angle), upper ? 1 : -1)
          .unit()
          .store(points, 1 + i);
      int here = 1 + i;
      int between = 1 + (i + 1) % 10;
      int next = 1 + (i + 2) % 10;
      int[] capAndBand =
          upper
              ? new int[] {0, here, next, here, between, next}
              : new int[] {11, next, here, next, between, here};
      System.arraycopy(capAndBand, 0, cells, 6 * i, 6);
    }
    return Complex.of(2, points, cells);
  }

  /** Vertices are numbered as the triangles meet them, so that neighbours lie close in memory. */
  private static Complex subdivide(Complex coarse) {
    int oldVertices = coarse.count(0);
    int[] corners = coarse.vertices(2);
    int[] sides = coarse.facets(2);
    int[] cells = new int[4 * corners.length];
    for (int triangle = 0; triangle < coarse.count(2); triangle++) {
      int first = 3 * triangle;
      int second = coarse.sign(2, triangle) > 0 ? first + 1 : first + 2;
      int third = coarse.sign(2, triangle) > 0 ? first + 2 : first + 1;
      int bc = oldVertices + sides[first];
      int ca = oldVertices + sides[second];
      int ab = oldVertices + sides[third];
      int[] four = {
        corners[first], ab, ca, ab, bc, ca, ab, corners[second], bc, ca, bc, corners[third]
      };
      System.arraycopy(four, 0, cells, 12 * triangle, 12);
    }

    double[] midpoints = coarse.geometry(Dual.BARYCENTRIC).centres(1);
    double[] points = new double[3 * (oldVertices + coarse.count(1))];
    int[] ordinals = new int[points.length / 3];
    for (int slot = 0, met = 0; slot < cells.length; slot++) {
      int vertex = cells[slot];
      if (ordinals[vertex] == 0) {
        Vec point =
            vertex < oldVertices
                ? Vec.at(coarse.points(), vertex)
                : Vec.at(midpoints, vertex - oldVertices).unit();
        point.store(points, met);
        ordinals[vertex] = ++met;
      }
      cells[slot] = ordinals[vertex] - 1;
    }
    return Complex.of(2, points, cells);
  }
}
