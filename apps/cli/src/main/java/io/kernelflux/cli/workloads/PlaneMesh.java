package io.kernelflux.cli.workloads;

import io.kernelflux.dec.Mesh;
import java.util.Random;

/** Meshes of the unit square for benchmarks, with equally many triangles. */
public enum PlaneMesh {
  GRID,
  /**
   * As a generator makes it: the vertices lie off any lattice, and a third of them have five or
   * seven neighbours instead of six. It is numbered row by row, which suits a cache best.
   */
  IRREGULAR,
  /** The irregular mesh, with its vertices and its triangles numbered at random. */
  SHUFFLED;

  private static final double TURNED_DIAGONALS = 0.1;

  Mesh withSide(int side) {
    if (this == GRID) {
      return Mesh.grid(side, side);
    }
    int row = side + 1;
    int[] vertex = numbers(row * row);
    int[] triangle = numbers(2 * side * side);
    Random random = new Random(side);
    double[] points = new double[3 * vertex.length];
    for (int v = 0; v < vertex.length; v++) {
      points[3 * vertex[v]] = moved(v % row, side, random);
      points[3 * vertex[v] + 1] = moved(v / row, side, random);
    }
    int[] cells = new int[3 * triangle.length];
    for (int tile = 0; tile < side * side; tile++) {
      int first = tile + tile / side;
      int[] corners = {first, first + 1, first + row + 1, first + row};
      int turn = random.nextDouble() < TURNED_DIAGONALS ? 1 : 0;
      for (int half = 0; half < 2; half++) {
        for (int i = 0; i < 3; i++) {
          cells[3 * triangle[2 * tile + half] + i] = vertex[corners[(turn + 2 * half + i) % 4]];
        }
      }
    }
    return Mesh.of(2, points, cells);
  }

  private int[] numbers(int count) {
    int[] numbers = new int[count];
    Random random = new Random(count);
    for (int i = 0; i < count; i++) {
      int other = this == SHUFFLED ? random.nextInt(i + 1) : i;
      numbers[i] = numbers[other];
      numbers[other] = i;
    }
    return numbers;
  }

  private static double moved(int position, int side, Random random) {
    return (position + (position % side == 0 ? 0 : random.nextDouble(-0.2, 0.2))) / side;
  }
}
