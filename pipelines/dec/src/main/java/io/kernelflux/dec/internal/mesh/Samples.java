package io.kernelflux.dec.internal.mesh;

import io.kernelflux.dec.Dual;
import io.kernelflux.dec.FieldType;
import java.util.Arrays;

/**
 * A field as a viewer wants it: a number or a vector at each vertex or in each cell. The values of
 * a form are integrals, which depend on the sizes of the simplices; samples do not.
 */
@SuppressWarnings("ArrayRecordComponent") // It only carries a table, and is never compared.
public record Samples(boolean atVertices, int components, double[] values) {
  /**
   * Gives a form of the top degree as its density, and a form between the degrees as the vector
   * whose integrals best fit it in each cell. Other fields are their own samples.
   */
  public static Samples of(Complex complex, Dual dual, FieldType type, double[] values) {
    Geometry geometry = complex.geometry(DualKind.of(dual, true));
    int n = complex.dimension();
    int carrier = type.simplexDimension(n);
    if (isDensity(type, n)) {
      double[] volumes = type.isPrimal() ? complex.volumes(n) : geometry.dualVolumes(0);
      double[] densities = new double[values.length];
      Arrays.setAll(densities, i -> values[i] / volumes[i]);
      return new Samples(carrier == 0, 1, densities);
    }
    return carrier == 0 || carrier == n
        ? new Samples(carrier == 0, type.components(), values)
        : new Samples(false, 3, new VectorFit(geometry, carrier, type.isPrimal()).of(values));
  }

  /** Whether fields of a type are integrals over whole cells, primal or dual. */
  public static boolean isDensity(FieldType type, int dimension) {
    return !type.isVector() && type.degree() == dimension;
  }

  /** Returns a number for each entry: its value, or its vector's length. */
  public double[] scalars() {
    if (components == 1) {
      return values;
    }
    double[] lengths = new double[values.length / 3];
    Arrays.setAll(lengths, i -> Vec.at(values, i).length());
    return lengths;
  }
}
