package io.kernelflux.conformance;

import io.kernelflux.dec.Dual;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.Mesh;
import java.util.Arrays;

/** An awkward mesh, and a result on it that owes nothing to the compiler. */
final class DecMeshes {
  private DecMeshes() {}

  /** A grid and, apart from it, so many triangles around one vertex. */
  static Mesh gridWithAFan(int side, int blades) {
    Mesh grid = Mesh.grid(side, side);
    int hub = grid.count(0);
    double[] points = Arrays.copyOf(grid.points(), 3 * (hub + 1 + blades));
    int[] cells = Arrays.copyOf(grid.simplices(2), 3 * (grid.count(2) + blades));
    for (int blade = 0; blade < blades; blade++) {
      int tip = hub + 1 + blade;
      points[3 * tip + 1] = Math.cos(2 * Math.PI * blade / blades) / side;
      points[3 * tip + 2] = Math.sin(2 * Math.PI * blade / blades) / side;
      int[] corners = {hub, tip, hub + 1 + (blade + 1) % blades};
      System.arraycopy(corners, 0, cells, 3 * (grid.count(2) + blade), 3);
    }
    return Mesh.of(2, points, cells);
  }

  /** {@code k*laplacian(u) - codiff(wedge(u, a))} with the diagonal star, edge by edge. */
  static Field advectionDiffusion(double k, Field u, Field a) {
    Mesh mesh = u.mesh();
    int[] ends = mesh.simplices(1);
    double[] lengths = mesh.volumes(1);
    double[] dualLengths = mesh.dualVolumes(1, Dual.BARYCENTRIC);
    double[] dualAreas = mesh.dualVolumes(0, Dual.BARYCENTRIC);
    double[] rate = new double[u.length()];
    for (int e = 0; e < lengths.length; e++) {
      int tail = ends[2 * e];
      int head = ends[2 * e + 1];
      double along = k * (u.get(head) - u.get(tail)) - a.get(e) * (u.get(head) + u.get(tail)) / 2;
      double flux = along * dualLengths[e] / lengths[e];
      rate[tail] += flux / dualAreas[tail];
      rate[head] -= flux / dualAreas[head];
    }
    return Field.of(mesh, u.type(), rate);
  }
}
