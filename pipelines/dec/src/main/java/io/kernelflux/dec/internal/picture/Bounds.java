package io.kernelflux.dec.internal.picture;

import io.kernelflux.dec.internal.mesh.Vec;
import java.util.Arrays;

/** The smallest box, along the axes, around some points. */
record Bounds(Vec low, Vec high) {
  static Bounds of(double[] points) {
    double[] low = Arrays.copyOf(points, 3);
    double[] high = Arrays.copyOf(points, 3);
    for (int i = 0; i < points.length; i++) {
      low[i % 3] = Math.min(low[i % 3], points[i]);
      high[i % 3] = Math.max(high[i % 3], points[i]);
    }
    return new Bounds(Vec.at(low, 0), Vec.at(high, 0));
  }

  Vec size() {
    return high.minus(low);
  }

  Vec middle() {
    return low.plus(size().times(0.5));
  }
}
