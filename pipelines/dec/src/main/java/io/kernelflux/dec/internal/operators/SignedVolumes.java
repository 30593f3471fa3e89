package io.kernelflux.dec.internal.operators;

import io.kernelflux.dec.Dual;
import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.Vec;
import java.util.Arrays;

/**
 * The signed volumes of a circumcentric dual. The dual of a simplex is a union of pyramids, one on
 * the dual of each coface, whose height is the distance between the two centres. That height is
 * negative where the coface's centre lies on the far side from its other vertex.
 */
final class SignedVolumes {
  /** A volume this small beside its simplex is what rounding left of 0. */
  private static final double ROUNDING = 1e-11;

  private SignedVolumes() {}

  /** For each dimension, the dual volume of each simplex. */
  static double[][] of(Complex complex) {
    int n = complex.dimension();
    double[][] volumes = new double[n + 1][];
    volumes[n] = new double[complex.count(n)];
    Arrays.fill(volumes[n], 1);
    for (int k = n - 1; k >= 0; k--) {
      volumes[k] = below(complex, k, volumes[k + 1]);
    }
    return volumes;
  }

  private static double[] below(Complex complex, int k, double[] bases) {
    int codimension = complex.dimension() - k;
    double[] centres = complex.geometry(Dual.CIRCUMCENTRIC).centres(k);
    double[] above = complex.geometry(Dual.CIRCUMCENTRIC).centres(k + 1);
    int[] facets = complex.facets(k + 1);
    int[] opposite = complex.vertices(k + 1);
    double[] volumes = new double[complex.count(k)];
    for (int slot = 0; slot < facets.length; slot++) {
      Vec centre = Vec.at(centres, facets[slot]);
      Vec height = Vec.at(above, slot / (k + 2)).minus(centre);
      double side = height.dot(Vec.at(complex.points(), opposite[slot]).minus(centre));
      volumes[facets[slot]] +=
          Math.copySign(height.length(), side) * bases[slot / (k + 2)] / codimension;
    }
    if (k > 0) {
      double[] sizes = complex.volumes(k);
      for (int g = 0; g < volumes.length; g++) {
        if (Math.abs(volumes[g]) < ROUNDING * Math.pow(sizes[g], (double) codimension / k)) {
          volumes[g] = 0;
        }
      }
    }
    return volumes;
  }
}
