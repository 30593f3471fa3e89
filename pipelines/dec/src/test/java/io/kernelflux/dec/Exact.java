package io.kernelflux.dec;

import static io.kernelflux.dec.Samples.evaluate;

import io.kernelflux.dec.internal.mesh.Vec;
import java.util.Map;

/** Forms from formulas, and the L2 distance between forms. */
final class Exact {
  private Exact() {}

  /** A function, a density, or a vector field's circulations or fluxes, by the midpoint rule. */
  static Field form(Mesh mesh, FieldType type, Field.Function... components) {
    int n = mesh.dimension();
    int k = type.simplexDimension(n);
    if (!type.isPrimal()) {
      return evaluate("star(x)", Map.of("x", form(mesh, FieldType.primal(k), components)));
    }
    double[] centres = mesh.centres(k, Dual.BARYCENTRIC);
    double[] values = mesh.volumes(k);
    for (int g = 0; g < values.length; g++) {
      Vec extent = k == 0 || k == n ? new Vec(values[g], 0, 0) : mesh.complex().extent(k, g);
      Vec at = Vec.at(centres, g);
      values[g] = 0;
      for (int axis = 0; axis < components.length; axis++) {
        values[g] += extent.along(axis) * components[axis].at(at.x(), at.y(), at.z());
      }
    }
    return Field.of(mesh, type, values);
  }

  /** The integral of the product of two forms. */
  static double product(Field x, Field y) {
    int n = x.mesh().dimension();
    int sign = x.type() == FieldType.DUAL1 && n == 2 ? -1 : 1;
    return sign * Samples.dot(x.array(), evaluate("star(y)", Map.of("y", y)).array());
  }

  static double relativeError(Field actual, Field expected) {
    Field error = evaluate("x - y", Map.of("x", actual, "y", expected));
    return Math.sqrt(product(error, error) / product(expected, expected));
  }
}
