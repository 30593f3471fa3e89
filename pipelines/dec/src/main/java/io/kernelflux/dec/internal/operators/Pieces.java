package io.kernelflux.dec.internal.operators;

import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.DualKind;
import io.kernelflux.dec.internal.mesh.Slots;
import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;

/**
 * The sets of vertices that edges connect, on each of which a Laplacian ignores a constant. A piece
 * is cut into patches, so that a sum over it is two short gathers.
 */
public final class Pieces {
  private static final int PATCH_VERTICES = 1024;

  /** Sums over the vertices of each patch. */
  public static final Factor PATCH_SUM = over("patch_sum", Space.PATCHES, Space.VERTICES);

  /** Sums over the patches of each piece. */
  public static final Factor PIECE_SUM = over("piece_sum", Space.PIECES, Space.PATCHES);

  /** Gives each vertex the value of its piece. */
  public static final Factor SPREAD = over("spread", Space.VERTICES, Space.PIECES);

  /** Keeps the value at one vertex of each piece, and makes the others 0. */
  public static final Factor ANCHOR =
      Operator.diagonal(
          "anchor", Space.VERTICES, Operator.SOLE, domain -> domain.pieces.get()::anchor);

  /** For each vertex. */
  private final int[] pieceOf;

  /** The vertices, patch after patch and piece after piece. */
  private final int[] order;

  /** Where each patch begins in {@link #order}, and where the last ends. */
  private final int[] patchStarts;

  /** The first patch of each piece, and the number of patches. */
  private final int[] firstPatches;

  Pieces(Complex complex) {
    pieceOf = new int[complex.count(0)];
    Arrays.fill(pieceOf, -1);
    order = new int[pieceOf.length];
    IntStream.Builder starts = IntStream.builder();
    IntStream.Builder firsts = IntStream.builder();
    int patches = 0;
    for (int seed = 0, piece = 0, found = 0; seed < pieceOf.length; seed++) {
      if (pieceOf[seed] < 0) {
        pieceOf[seed] = piece++;
        order[found] = seed;
        int end = flood(complex, found);
        firsts.add(patches);
        for (int start = found; start < end; start += PATCH_VERTICES, patches++) {
          starts.add(start);
        }
        found = end;
      }
    }
    patchStarts = starts.add(order.length).build().toArray();
    firstPatches = firsts.add(patches).build().toArray();
  }

  /** Multiplies by each vertex's share of its piece's volume. */
  public static Factor share(DualKind dual) {
    return Operator.diagonal(
        "share",
        Space.VERTICES,
        dual,
        domain -> domain.pieces.get().shares(domain.complex().geometry(dual).dualVolumes(0)));
  }

  int count() {
    return firstPatches.length - 1;
  }

  int patches() {
    return patchStarts.length - 1;
  }

  /** The rows of a {@link Hop#grouping} from this space. */
  Rows rowsFrom(Space from) {
    if (from.equals(Space.VERTICES)) {
      return (sum, vertex, scale) -> sum.add(pieceOf[vertex], scale);
    }
    boolean ofPatch = from.equals(Space.PATCHES);
    int[] starts = ofPatch ? patchStarts : firstPatches;
    return (sum, group, scale) -> {
      for (int i = starts[group]; i < starts[group + 1]; i++) {
        sum.add(ofPatch ? order[i] : i, scale);
      }
    };
  }

  private static Factor over(String label, Space from, Space to) {
    Relation relation = Relation.of(Hop.grouping(from, to));
    return new Operator(label, relation, Operator.SOLE, relation::rows);
  }

  private double anchor(int vertex) {
    return order[patchStarts[firstPatches[pieceOf[vertex]]]] == vertex ? 1 : 0;
  }

  private IntToDoubleFunction shares(double[] volumes) {
    double[] totals = new double[count()];
    for (int v = 0; v < volumes.length; v++) {
      totals[pieceOf[v]] += volumes[v];
    }
    return v -> volumes[v] / totals[pieceOf[v]];
  }

  /** Searches breadth first from {@code order[first]}, and returns where its piece ends. */
  private int flood(Complex complex, int first) {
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
