package io.kernelflux.dec.internal.operators;

import io.kernelflux.dec.internal.mesh.DualKind;
import io.kernelflux.dec.internal.mesh.Geometry;
import io.kernelflux.dec.internal.mesh.Slots;
import java.util.stream.IntStream;

/** The operators made of corner weights: the share of a k-simplex that each vertex's dual has. */
public final class CornerWeights {
  private CornerWeights() {}

  /** At each simplex, the weighted sum over its vertices. */
  public record Mean(Hop.Faces corners, DualKind dual) implements Factor {
    @Override
    public Relation relation() {
      return Relation.of(corners);
    }

    @Override
    public Rows rows(Domain domain) {
      int k = corners.k();
      Geometry geometry = domain.complex().geometry(dual);
      int[] vertices = domain.complex().vertices(k);
      return (sum, g, scale) -> {
        for (int slot = (k + 1) * g; slot < (k + 1) * (g + 1); slot++) {
          sum.add(vertices[slot], scale * geometry.cornerWeight(k, slot));
        }
      };
    }

    @Override
    public String label() {
      return "mean";
    }
  }

  /** At each vertex, the weighted sum over the k-simplices that have it. */
  public record Shares(int k, DualKind dual) implements Factor {
    @Override
    public Relation relation() {
      return Relation.of(IntStream.range(0, k).mapToObj(Hop.Cofaces::new).toArray(Hop[]::new));
    }

    @Override
    public Rows rows(Domain domain) {
      Geometry geometry = domain.complex().geometry(dual);
      Slots corners = domain.complex().corners(k);
      return (sum, v, scale) -> {
        for (int i = corners.starts()[v]; i < corners.starts()[v + 1]; i++) {
          int slot = corners.slots()[i];
          sum.add(Slots.tupleOf(slot, k + 1), scale * geometry.cornerWeight(k, slot));
        }
      };
    }

    @Override
    public String label() {
      return "todual";
    }
  }

  /** Multiplies each k-simplex's value by the weight of one of its corners. */
  public record OfCorner(int k, int position, DualKind dual) implements Factor {
    @Override
    public Relation relation() {
      return Relation.identity(Space.simplices(k));
    }

    @Override
    public Rows rows(Domain domain) {
      Geometry geometry = domain.complex().geometry(dual);
      return new Rows.Diagonal(g -> geometry.cornerWeight(k, (k + 1) * g + position));
    }

    @Override
    public String label() {
      return "weight" + position;
    }
  }
}
