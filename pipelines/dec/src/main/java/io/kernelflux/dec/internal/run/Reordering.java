package io.kernelflux.dec.internal.run;

import io.kernelflux.ConstantArray;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Launch;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.internal.compile.Tables;
import io.kernelflux.dec.internal.compile.Target;
import io.kernelflux.dec.internal.graph.Graph;
import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.graph.Op;
import io.kernelflux.dec.internal.operators.Hop;
import io.kernelflux.dec.internal.operators.Space;
import java.util.List;

/** Copies fields on a device between the user's numbering and that of a renumbered mesh. */
public record Reordering(Tables tables, Target target) {
  /**
   * Whether computing a node gains more from a good order than reordering costs, which is a
   * scattered read for each value. Edges are sorted by their tails, so reading their ends costs no
   * more.
   */
  static boolean paysFor(Node root) {
    return Graph.inOrder(List.of(root)).stream().map(Node::op).anyMatch(Reordering::scatters);
  }

  /** From the user's numbering to the mesh's. */
  public Launch inward(FieldType type, DeviceBuffer<?> from, DeviceBuffer<?> to) {
    return copy(type, true, from, to);
  }

  /** From the mesh's numbering to the user's. */
  public Launch outward(FieldType type, DeviceBuffer<?> from, DeviceBuffer<?> to) {
    return copy(type, false, from, to);
  }

  private Launch copy(FieldType type, boolean inward, DeviceBuffer<?> from, DeviceBuffer<?> to) {
    ConstantArray<?> sources =
        tables.sources(Space.of(type, tables.domain().complex().dimension()), inward);
    return new Kernels(target).each("reorder", sources.length()).with(sources, from, to);
  }

  private static boolean scatters(Op op) {
    return op instanceof Op.Apply apply
        ? apply.stencil().relation().hops().stream().anyMatch(Reordering::scatters)
        : op instanceof Op.Solve || op instanceof Op.CellStar;
  }

  private static boolean scatters(Hop hop) {
    return switch (hop.kind()) {
      case COFACES, FAR_ENDS -> true;
      case FACES -> hop.from().dimension() > 1;
      case COMPONENTS, CARRIER, GROUPING -> false;
    };
  }
}
