package io.kernelflux.dec;

import static io.kernelflux.dec.Samples.await;
import static java.util.Objects.requireNonNull;

import java.util.Random;
import java.util.function.ToDoubleFunction;

/** Series of irregular meshes of the unit interval, square and cube. */
enum Irregular {
  /** A lattice whose vertices have moved at random by up to a quarter of an edge. */
  MOVED {
    @Override
    Mesh mesh(int n, int side) {
      Mesh lattice =
          n == 1 ? Mesh.line(side, 1) : n == 2 ? Mesh.grid(side, side) : Mesh.box(side, side, side);
      Random random = new Random(side);
      double[] points = lattice.points();
      for (int vertex = 0; vertex < lattice.count(0); vertex++) {
        double[] step = random.doubles(n, -1, 1).toArray();
        double scale = 0.25 / side / Math.max(1, Math.sqrt(Samples.dot(step, step)));
        for (int axis = 0; axis < n; axis++) {
          double at = points[3 * vertex + axis];
          points[3 * vertex + axis] += at > 0 && at < 1 ? scale * step[axis] : 0;
        }
      }
      int[] cells = lattice.simplices(n);
      if (lattice.sign(0) < 0) {
        int first = cells[0];
        cells[0] = cells[1];
        cells[1] = first;
      }
      return Mesh.of(n, points, cells);
    }
  },
  /** Those of {@code gmsh/README.md}. */
  GMSH {
    @Override
    Mesh mesh(int n, int side) {
      String name = "gmsh/" + (n == 2 ? "square-" : "cube-") + side + ".msh.gz";
      return await(
          MeshFiles.read(requireNonNull(getClass().getResourceAsStream(name), name), name));
    }
  };

  /** A mesh with about so many edges along each side. */
  abstract Mesh mesh(int n, int side);

  /** The power of the spacing with which an error falls from one mesh to another. */
  double order(int n, int coarse, int fine, ToDoubleFunction<Mesh> error) {
    Mesh first = mesh(n, coarse);
    Mesh second = mesh(n, fine);
    double refinement = Math.log((double) second.count(n) / first.count(n)) / n;
    return Math.log(error.applyAsDouble(first) / error.applyAsDouble(second)) / refinement;
  }
}
