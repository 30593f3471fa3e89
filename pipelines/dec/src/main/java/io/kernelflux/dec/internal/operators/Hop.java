package io.kernelflux.dec.internal.operators;

import io.kernelflux.dec.internal.mesh.Complex;
import io.kernelflux.dec.internal.mesh.Slots;
import io.kernelflux.dec.internal.mesh.Vec;

/** One step from each entry of a space to its neighbours in another. It depends on no geometry. */
public sealed interface Hop {
  Space from();

  Space to();

  /** Each entry's neighbours, with the weight 1 or, if the hop is signed, their sign. */
  Rows rows(Domain domain);

  default boolean signed() {
    return false;
  }

  /**
   * From a k-simplex to its j-faces: its vertices in ascending order, its facets in the order of
   * the vertex that they lack, or a tetrahedron's edges in lexicographic order.
   *
   * @param signed whether they are the facets of a cell, and so carry the cell's sign
   */
  record Faces(int k, int j, boolean signed) implements Hop {
    public static Faces of(int k, int j, int meshDimension) {
      return new Faces(k, j, k == meshDimension && j == k - 1);
    }

    public int width() {
      return k == 3 && j == 1 ? 6 : k + 1;
    }

    @Override
    public Space from() {
      return Space.simplices(k);
    }

    @Override
    public Space to() {
      return Space.simplices(j);
    }

    @Override
    public Rows rows(Domain domain) {
      Complex complex = domain.complex();
      int[] faces = table(complex);
      int width = width();
      return (sum, g, scale) -> {
        double weight = signed ? scale * complex.sign(k, g) : scale;
        for (int slot = width * g; slot < width * (g + 1); slot++) {
          sum.add(faces[slot], weight);
        }
      };
    }

    int[] table(Complex complex) {
      if (j == 0) {
        return complex.vertices(k);
      }
      return j == k - 1 ? complex.facets(k) : complex.faces(j);
    }
  }

  /** From a k-simplex to those of which it is a facet, signed by their incidence. */
  record Cofaces(int k) implements Hop {
    @Override
    public Space from() {
      return Space.simplices(k);
    }

    @Override
    public Space to() {
      return Space.simplices(k + 1);
    }

    @Override
    public boolean signed() {
      return true;
    }

    @Override
    public Rows rows(Domain domain) {
      Complex complex = domain.complex();
      int[] starts = complex.cofacets(k).starts();
      int[] slots = complex.cofacets(k).slots();
      return (sum, f, scale) -> {
        for (int i = starts[f]; i < starts[f + 1]; i++) {
          sum.add(Slots.tupleOf(slots[i], k + 2), scale * complex.incidence(k + 1, slots[i]));
        }
      };
    }
  }

  /** From a vertex to the far end of each of its edges, in the order of {@link Cofaces}. */
  record FarEnds() implements Hop {
    @Override
    public Space from() {
      return Space.VERTICES;
    }

    @Override
    public Space to() {
      return Space.VERTICES;
    }

    @Override
    public Rows rows(Domain domain) {
      int[] starts = domain.complex().cofacets(0).starts();
      int[] slots = domain.complex().cofacets(0).slots();
      int[] ends = domain.complex().facets(1);
      return (sum, v, scale) -> {
        for (int i = starts[v]; i < starts[v + 1]; i++) {
          sum.add(ends[slots[i] ^ 1], scale);
        }
      };
    }
  }

  /** From a k-simplex to the three components of its vector. */
  record Components(int k) implements Hop {
    @Override
    public Space from() {
      return Space.simplices(k);
    }

    @Override
    public Space to() {
      return Space.vectors(k);
    }

    @Override
    public Rows rows(Domain domain) {
      return (sum, g, scale) -> sum.add(g, new Vec(scale, scale, scale));
    }
  }

  /** From a vector's component to the k-simplex that carries it. */
  record Carrier(int k) implements Hop {
    @Override
    public Space from() {
      return Space.vectors(k);
    }

    @Override
    public Space to() {
      return Space.simplices(k);
    }

    @Override
    public Rows rows(Domain domain) {
      return (sum, component, scale) -> sum.add(component / 3, scale);
    }
  }

  /** From a piece to its patches, from a patch to its vertices, or from a vertex to its piece. */
  record Grouping(Space from, Space to) implements Hop {
    @Override
    public Rows rows(Domain domain) {
      Pieces pieces = domain.pieces();
      if (from.equals(Space.VERTICES)) {
        return (sum, vertex, scale) -> sum.add(pieces.pieceOf[vertex], scale);
      }
      boolean ofPatch = from.equals(Space.PATCHES);
      int[] starts = ofPatch ? pieces.patchStarts : pieces.firstPatches;
      return (sum, group, scale) -> {
        for (int i = starts[group]; i < starts[group + 1]; i++) {
          sum.add(ofPatch ? pieces.order[i] : i, scale);
        }
      };
    }
  }
}
