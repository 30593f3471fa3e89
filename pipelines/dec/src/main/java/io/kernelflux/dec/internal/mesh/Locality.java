package io.kernelflux.dec.internal.mesh;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Finds an order of simplices in which neighbours have near numbers, so that what a kernel gathers
 * for one row is still in the cache from the rows before.
 */
final class Locality {
  /** The fields on so many vertices, and on the simplices between them, fit a core's cache. */
  private static final int CACHED_VERTICES = 4096;

  private static final int SAMPLES = 256;

  private Locality() {}

  /** Whether nine cells in ten have their vertices near each other and near the next cell's. */
  static boolean isGood(Complex complex) {
    int n = complex.dimension();
    int[] cells = complex.vertices(n);
    // In any order, some neighbours are as far apart as a cut through the mesh has vertices.
    double near = Math.max(CACHED_VERTICES, 4 * Math.pow(complex.count(0), (n - 1.0) / n));
    if (complex.count(0) <= near) {
      return true;
    }
    long scattered =
        new SplittableRandom(0)
            .ints(SAMPLES, 0, complex.count(n) - 1)
            .mapToObj(c -> Arrays.stream(cells, (n + 1) * c, (n + 1) * (c + 2)).summaryStatistics())
            .filter(pair -> pair.getMax() - pair.getMin() > near)
            .count();
    return scattered <= SAMPLES / 10;
  }

  /** Returns the new order for each dimension. */
  static List<Permutation> orders(Complex complex) {
    Permutation vertices = Permutation.of(vertexOrder(complex.vertices(1), complex.count(0)));
    List<Permutation> orders = new ArrayList<>(List.of(vertices));
    for (int k = 1; k <= complex.dimension(); k++) {
      orders.add(Permutation.of(tupleOrder(complex.vertices(k), k + 1, vertices.newNumbers())));
    }
    return List.copyOf(orders);
  }

  /**
   * The vertices in Cuthill and McKee's order: breadth first, from the far end of each connected
   * piece. Neighbours are then at most two fronts apart.
   */
  private static int[] vertexOrder(int[] edges, int vertices) {
    Slots ends = Slots.of(edges, vertices);
    int[] neighbours = ends.slots();
    Arrays.setAll(neighbours, i -> edges[neighbours[i] ^ 1]);
    int[] order = new int[vertices];
    BitSet explored = new BitSet(vertices);
    BitSet listed = new BitSet(vertices);
    for (int seed = 0, found = 0; found < vertices; seed = listed.nextClearBit(seed)) {
      int farthest = order[flood(seed, ends.starts(), neighbours, explored, order, found) - 1];
      found = flood(farthest, ends.starts(), neighbours, listed, order, found);
    }
    return order;
  }

  /**
   * Tuples of one width, by the new number of their first vertex. Those that share it keep their
   * order, so a field on edges is reordered in stretches of neighbouring values.
   */
  private static int[] tupleOrder(int[] tuples, int width, int[] newNumbers) {
    int[] firsts = new int[tuples.length / width];
    Arrays.setAll(firsts, tuple -> newNumbers[tuples[width * tuple]]);
    return Slots.of(firsts, newNumbers.length).slots();
  }

  /** Lists the seed's piece from {@code order[first]} on, and returns where it ends. */
  private static int flood(
      int seed, int[] starts, int[] neighbours, BitSet reached, int[] order, int first) {
    order[first] = seed;
    reached.set(seed);
    int end = first + 1;
    for (int next = first; next < end; next++) {
      for (int i = starts[order[next]]; i < starts[order[next] + 1]; i++) {
        if (!reached.get(neighbours[i])) {
          reached.set(neighbours[i]);
          order[end++] = neighbours[i];
        }
      }
    }
    return end;
  }
}
