package io.kernelflux.dec.internal.operators;

import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.Slots;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The sets of vertices that edges connect, on each of which a Laplacian ignores a constant. A piece
 * is cut into patches, so that a sum over it is two short gathers.
 */
final class Pieces {
  private static final int PATCH_VERTICES = 1024;

  /** For each vertex. */
  final int[] pieceOf;

  /** The vertices, patch after patch and piece after piece. */
  final int[] order;

  /** Where each patch begins in {@link #order}, and where the last ends. */
  final int[] patchStarts;

  /** The first patch of each piece, and the number of patches. */
  final int[] firstPatches;

  private Pieces(int[] pieceOf, int[] order, int[] patchStarts, int[] firstPatches) {
    this.pieceOf = pieceOf;
    this.order = order;
    this.patchStarts = patchStarts;
    this.firstPatches = firstPatches;
  }

  static Pieces of(Complex complex) {
    int[] pieceOf = new int[complex.count(0)];
    Arrays.fill(pieceOf, -1);
    int[] order = new int[pieceOf.length];
    IntStream.Builder patchStarts = IntStream.builder();
    IntStream.Builder firstPatches = IntStream.builder();
    int patches = 0;
    for (int seed = 0, piece = 0, found = 0; seed < pieceOf.length; seed++) {
      if (pieceOf[seed] < 0) {
        pieceOf[seed] = piece++;
        order[found] = seed;
        int end = flood(complex, pieceOf, order, found);
        firstPatches.add(patches);
        for (int start = found; start < end; start += PATCH_VERTICES, patches++) {
          patchStarts.add(start);
        }
        found = end;
      }
    }
    return new Pieces(
        pieceOf,
        order,
        patchStarts.add(order.length).build().toArray(),
        firstPatches.add(patches).build().toArray());
  }

  int count() {
    return firstPatches.length - 1;
  }

  int patches() {
    return patchStarts.length - 1;
  }

  boolean isFirstOfItsPiece(int vertex) {
    return order[patchStarts[firstPatches[pieceOf[vertex]]]] == vertex;
  }

  /** Searches breadth first from {@code order[first]}, and returns where its piece ends. */
  private static int flood(Complex complex, int[] pieceOf, int[] order, int first) {
    Slots edges = complex.cofacets(0);
    int[] ends = complex.facets(1);
    int end = first + 1;
    for (int next = first; next < end; next++) {
      int vertex = order[next];
      for (int i = edges.starts()[vertex]; i < edges.starts()[vertex + 1]; i++) {
        int neighbour = ends[edges.slots()[i] ^ 1];
        if (pieceOf[neighbour] < 0) {
          pieceOf[neighbour] = pieceOf[vertex];
          order[end++] = neighbour;
        }
      }
    }
    return end;
  }
}
