package io.kernelflux.dec.internal.compile;

import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.Vec;
import io.kernelflux.dec.internal.operators.Space;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * The repeating part of a mesh that is numbered along lines, as a grid is. Each vertex there has
 * the simplices of the vertex before it, moved on by one period. One vertex stands for all.
 *
 * @param periods for each dimension, the simplices of which that model vertex is the first
 */
record Lattice(List<Period> periods) {
  /** Kernels for a lattice fit no other mesh, and on fewer vertices do not repay compiling. */
  private static final int FEWEST_VERTICES = 1 << 14;

  /** So many vertices after the model must be like it. */
  private static final int FOLLOWERS = 8;

  /** Consecutive rows. */
  record Period(int first, int rows) {
    Period repeated(int times) {
      return new Period(first, times * rows);
    }
  }

  /** Looks only near the middle of the mesh, so other parts of it may be irregular. */
  static Optional<Lattice> of(Complex complex) {
    if (complex.count(0) < FEWEST_VERTICES) {
      return Optional.empty();
    }
    int model = middleVertex(complex.points());
    List<Period> periods = new ArrayList<>(List.of(new Period(model, 1)));
    for (int k = 1; k <= complex.dimension(); k++) {
      Period period = periodAt(model, complex.vertices(k), k + 1);
      if (!repeats(period, complex.vertices(k), k + 1)) {
        return Optional.empty();
      }
      periods.add(period);
    }
    return Optional.of(new Lattice(List.copyOf(periods)));
  }

  static boolean covers(Space space) {
    return space.kind() == Space.Kind.SIMPLICES || space.kind() == Space.Kind.VECTORS;
  }

  /** The model's rows in a space that it {@linkplain #covers covers}. */
  Period period(Space space) {
    Period simplices = periods.get(space.dimension());
    int width = space.kind() == Space.Kind.VECTORS ? 3 : 1;
    return new Period(width * simplices.first(), width * simplices.rows());
  }

  /** The same lattice, with so many periods taken as one. */
  Lattice repeated(int times) {
    return new Lattice(periods.stream().map(period -> period.repeated(times)).toList());
  }

  private static int middleVertex(double[] points) {
    int vertices = points.length / 3;
    Vec sum = Vec.ZERO;
    for (int v = 0; v < vertices; v++) {
      sum = sum.plus(Vec.at(points, v));
    }
    Vec middle = sum.times(1.0 / vertices);
    int nearest = 0;
    double least = Double.POSITIVE_INFINITY;
    for (int v = 0; v < vertices; v++) {
      double distance = Vec.at(points, v).minus(middle).length();
      if (distance < least) {
        nearest = v;
        least = distance;
      }
    }
    return nearest;
  }

  private static Period periodAt(int vertex, int[] tuples, int width) {
    int first = 0;
    while (first < tuples.length && tuples[first] != vertex) {
      first += width;
    }
    int end = first;
    while (end < tuples.length && tuples[end] == vertex) {
      end += width;
    }
    return new Period(first / width, (end - first) / width);
  }

  private static boolean repeats(Period period, int[] tuples, int width) {
    int first = width * period.first();
    int step = width * period.rows();
    return step > 0
        && first + (FOLLOWERS + 1L) * step <= tuples.length
        && IntStream.range(first, first + FOLLOWERS * step)
            .allMatch(slot -> tuples[slot + step] == tuples[slot] + 1);
  }
}
