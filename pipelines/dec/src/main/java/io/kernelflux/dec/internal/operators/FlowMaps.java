package io.kernelflux.dec.internal.operators;

import io.kernelflux.dec.internal.mesh.DualKind;
import java.util.Arrays;
import java.util.BitSet;

/** The small operators from which a form is carried along a flow, one component at a time. */
public final class FlowMaps {
  private FlowMaps() {}

  /** Multiplies by x, y or z of each edge's vector, or of each triangle's normal times its area. */
  public record Extent(int k, int axis) implements Factor {
    @Override
    public Relation relation() {
      return Relation.identity(Space.simplices(k));
    }

    @Override
    public Rows rows(Domain domain) {
      return new Rows.Diagonal(g -> domain.complex().extent(k, g).along(axis));
    }

    @Override
    public String label() {
      return "extent_" + "xyz".charAt(axis);
    }
  }

  /** Takes x, y or z of the vector at each vertex. */
  public record Component(int axis) implements Factor {
    @Override
    public Relation relation() {
      return Relation.of(new Hop.Components(0));
    }

    @Override
    public Rows rows(Domain domain) {
      return (sum, vertex, scale) -> sum.add(3 * vertex + axis, scale);
    }

    @Override
    public String label() {
      return "component_" + "xyz".charAt(axis);
    }
  }

  /** Multiplies by the size of each edge's barycentric dual. */
  public record DualSize() implements Factor {
    @Override
    public Relation relation() {
      return Relation.identity(Space.simplices(1));
    }

    @Override
    public Rows rows(Domain domain) {
      double[] sizes = domain.complex().geometry(DualKind.BARYCENTRIC).dualVolumes(1);
      return new Rows.Diagonal(edge -> sizes[edge]);
    }

    @Override
    public String label() {
      return "dual_size";
    }
  }

  /** Keeps the values at the vertices of the boundary, and makes the others 0. */
  public record OnBoundary() implements Factor {
    @Override
    public Relation relation() {
      return Relation.identity(Space.VERTICES);
    }

    @Override
    public Rows rows(Domain domain) {
      BitSet boundary = new BitSet();
      Arrays.stream(domain.complex().boundary(0)).forEach(boundary::set);
      return new Rows.Diagonal(vertex -> boundary.get(vertex) ? 1 : 0);
    }

    @Override
    public String label() {
      return "on_boundary";
    }
  }
}
