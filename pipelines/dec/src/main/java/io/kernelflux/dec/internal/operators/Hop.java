package io.kernelflux.dec.internal.operators;

import static io.kernelflux.dec.internal.operators.Space.simplices;

import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.Slots;
import io.kernelflux.dec.internal.mesh.Vec;
import java.util.Collections;
import java.util.List;

/**
 * One step from each entry of a space to its neighbours in another. It depends on no geometry.
 *
 * @param signed whether each neighbour has a sign: a coface its incidence, and a cell's facet the
 *     cell's sign
 */
public record Hop(Kind kind, Space from, Space to, boolean signed) {
  /** Which neighbours it leads to. The factories describe each. */
  public enum Kind {
    FACES,
    COFACES,
    FAR_ENDS,
    COMPONENTS,
    CARRIER,
    GROUPING
  }

  /**
   * From a k-simplex to its j-faces: its vertices in ascending order, its facets in the order of
   * the vertex that they lack, or a tetrahedron's edges in lexicographic order.
   */
  public static Hop faces(int k, int j, int meshDimension) {
    return new Hop(Kind.FACES, simplices(k), simplices(j), k == meshDimension && j == k - 1);
  }

  /** From a k-simplex to those of which it is a facet. */
  public static Hop cofaces(int k) {
    return new Hop(Kind.COFACES, simplices(k), simplices(k + 1), true);
  }

  /** From a vertex to the far end of each of its edges, in the order of {@link #cofaces}. */
  public static Hop farEnds() {
    return new Hop(Kind.FAR_ENDS, Space.VERTICES, Space.VERTICES, false);
  }

  /** From a k-simplex to the three components of its vector. */
  static Hop components(int k) {
    return new Hop(Kind.COMPONENTS, simplices(k), Space.vectors(k), false);
  }

  /** From a vector's component to the k-simplex that carries it. */
  static Hop carrier(int k) {
    return new Hop(Kind.CARRIER, Space.vectors(k), simplices(k), false);
  }

  /** From a piece to its patches, from a patch to its vertices, or from a vertex to its piece. */
  static Hop grouping(Space from, Space to) {
    return new Hop(Kind.GROUPING, from, to, false);
  }

  /** How many faces each simplex has, or 0 for a hop of another kind. */
  int width() {
    if (kind != Kind.FACES) {
      return 0;
    }
    return from.dimension() == 3 && to.dimension() == 1 ? 6 : from.dimension() + 1;
  }

  /** Each entry's neighbours, with the weight 1 or, if the hop is signed, their sign. */
  Rows rows(Domain domain) {
    return switch (kind) {
      case FACES -> faceRows(domain.complex(), Collections.nCopies(width(), 1), signed);
      case COFACES -> cofaceRows(domain.complex(), from.dimension());
      case FAR_ENDS -> farEndRows(domain.complex());
      case COMPONENTS -> (sum, g, scale) -> sum.add(g, new Vec(scale, scale, scale));
      case CARRIER -> (sum, component, scale) -> sum.add(component / 3, scale);
      case GROUPING -> domain.pieces.get().rowsFrom(from);
    };
  }

  /** For a hop to faces: those of each simplex in turn. */
  public int[] faceTuples(Complex complex) {
    int k = from.dimension();
    int j = to.dimension();
    return j == 0 ? complex.vertices(k) : j == k - 1 ? complex.facets(k) : complex.faces(j);
  }

  /** Each simplex's faces with these weights, times its sign if that is asked for. */
  Rows faceRows(Complex complex, List<Integer> coefficients, boolean withSign) {
    int k = from.dimension();
    int[] faces = faceTuples(complex);
    int[] weights = coefficients.stream().mapToInt(Integer::intValue).toArray();
    return (sum, g, scale) -> {
      double outer = withSign ? scale * complex.sign(k, g) : scale;
      for (int i = 0; i < weights.length; i++) {
        sum.add(faces[weights.length * g + i], outer * weights[i]);
      }
    };
  }

  private static Rows cofaceRows(Complex complex, int k) {
    int[] starts = complex.cofacets(k).starts();
    int[] slots = complex.cofacets(k).slots();
    return (sum, f, scale) -> {
      for (int i = starts[f]; i < starts[f + 1]; i++) {
        sum.add(Slots.tupleOf(slots[i], k + 2), scale * complex.incidence(k + 1, slots[i]));
      }
    };
  }

  private static Rows farEndRows(Complex complex) {
    int[] starts = complex.cofacets(0).starts();
    int[] slots = complex.cofacets(0).slots();
    int[] ends = complex.facets(1);
    return (sum, v, scale) -> {
      for (int i = starts[v]; i < starts[v + 1]; i++) {
        sum.add(ends[slots[i] ^ 1], scale);
      }
    };
  }
}
