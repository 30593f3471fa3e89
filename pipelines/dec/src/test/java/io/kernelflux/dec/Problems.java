package io.kernelflux.dec;

import static io.kernelflux.dec.FieldType.DUAL0;
import static io.kernelflux.dec.Samples.JVM;
import static io.kernelflux.dec.Samples.await;
import static io.kernelflux.dec.Samples.evaluate;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;

/** Fields and regions for equations on the unit interval, square and cube. */
final class Problems {
  private Problems() {}

  static Solution solve(Equation equation, Map<String, Field> fields) {
    return await(Dec.on(JVM).solve(equation, fields));
  }

  /** The coordinates x, y and z, and then a field for each {@code name=expression}. */
  static Map<String, Field> fields(Mesh mesh, String... definitions) {
    Map<String, Field> fields = new HashMap<>();
    fields.put("x", Field.atVertices(mesh, (x, y, z) -> x));
    fields.put("y", Field.atVertices(mesh, (x, y, z) -> y));
    fields.put("z", Field.atVertices(mesh, (x, y, z) -> z));
    for (String definition : definitions) {
      String[] parts = definition.split("=", 2);
      fields.put(parts[0], evaluate(parts[1], fields));
    }
    return fields;
  }

  /** The facets at which a coordinate is 0 or 1, with a name such as x0. */
  static Region side(Mesh mesh, int axis, int at) {
    int k = mesh.dimension() - 1;
    double[] centres = mesh.centres(k, Dual.BARYCENTRIC);
    IntStream facets =
        Arrays.stream(mesh.boundary(k)).filter(f -> Math.abs(centres[3 * f + axis] - at) < 1e-9);
    return Region.of(mesh, "xyz".charAt(axis) + "" + at, k, facets.toArray());
  }

  /** A function's value at the centre of each cell. */
  static Field byCell(Mesh mesh, Field.Function function) {
    double[] centres = mesh.centres(mesh.dimension(), Dual.BARYCENTRIC);
    double[] values = new double[centres.length / 3];
    Arrays.setAll(values, c -> function.at(centres[3 * c], centres[3 * c + 1], centres[3 * c + 2]));
    return Field.of(mesh, DUAL0, values);
  }

  /** An irregular mesh whose facets cover the plane x = 1/2. */
  static Mesh halved(int n, int side) {
    Mesh mesh = Irregular.MOVED.mesh(n, side);
    double[] points = mesh.points();
    for (int i = 0; i < points.length; i += 3) {
      points[i] = Math.abs(points[i] - 0.5) < 0.5 / side ? 0.5 : points[i];
    }
    return Mesh.of(n, points, mesh.simplices(n));
  }
}
