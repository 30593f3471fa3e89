package io.kernelflux.dec.internal.compile;

import io.kernelflux.dec.internal.graph.Graph;
import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.graph.Op;
import io.kernelflux.dec.internal.operators.Domain;
import io.kernelflux.dec.internal.operators.Hop;
import io.kernelflux.dec.internal.operators.Relation;
import io.kernelflux.dec.internal.operators.Stencil;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntUnaryOperator;

/**
 * Cuts each chain of linear operators into the parts that move the fewest bytes. A part is one
 * table, with all its geometry multiplied in. A longer part saves a temporary, but its rows widen.
 */
final class Folding {
  private static final int MAX_FACTORS = 12;
  private static final int MAX_HOPS = 6;
  private static final int SAMPLED_ROWS = 48;

  /** Folding through a vertex of this many edges would repeat its row for each neighbour. */
  private static final int MAX_VALENCE = 128;

  private final Domain domain;
  private final int realBytes;
  private final Map<Relation, Double> meanWidths = new HashMap<>();
  private final Map<Hop, Boolean> hubs = new HashMap<>();

  Folding(Domain domain, Target target) {
    this.domain = domain;
    this.realBytes = target.real().bytes();
  }

  List<Node> of(Graph graph, List<Node> results) {
    return Graph.rewrite(
        results,
        (node, operands) -> {
          if (!(node.op() instanceof Op.Apply chain)) {
            return graph.node(node.op(), node.space(), operands);
          }
          Node value = operands.get(0);
          for (Stencil part : partsFromTheInside(chain.stencil())) {
            value = graph.apply(part, value);
          }
          return value;
        });
  }

  private List<Stencil> partsFromTheInside(Stencil chain) {
    if (chain.size() == 1) {
      return List.of(chain);
    }
    // The least cost of the first so many factors, and where the last part of that cut begins.
    double[] costs = new double[chain.size() + 1];
    int[] cuts = new int[chain.size() + 1];
    for (int end = 1; end <= chain.size(); end++) {
      costs[end] = Double.POSITIVE_INFINITY;
      for (int start = Math.max(0, end - MAX_FACTORS); start < end; start++) {
        double cost = costs[start] + bytes(chain.part(start, end), end < chain.size());
        if (cost < costs[end]) {
          costs[end] = cost;
          cuts[end] = start;
        }
      }
    }
    List<Stencil> parts = new ArrayList<>();
    for (int end = chain.size(); end > 0; end = cuts[end]) {
      parts.add(chain.part(cuts[end], end));
    }
    return parts;
  }

  /** Those of its tables and, if it gathers from another part, of the temporary between them. */
  private double bytes(Stencil part, boolean readsPart) {
    Relation relation = part.relation();
    double rows = domain.length(relation.from());
    if (relation.isIdentity()) {
      return rows * realBytes;
    }
    if (part.size() > 1 && !canFold(relation)) {
      return Double.POSITIVE_INFINITY;
    }
    double entries = rows * meanWidths.computeIfAbsent(relation, this::sampleWidth);
    return entries * (Integer.BYTES + (part.isWeighted() ? realBytes : 0))
        + (readsPart ? 2.0 * realBytes * domain.length(relation.to()) : 0);
  }

  private boolean canFold(Relation relation) {
    return relation.hops().size() <= MAX_HOPS
        && relation.hops().stream()
            .skip(1)
            .noneMatch(hop -> hubs.computeIfAbsent(hop, this::hasHub));
  }

  private boolean hasHub(Hop hop) {
    if (hop.kind() != Hop.Kind.COFACES) {
      return false;
    }
    int[] starts = domain.complex().cofacets(hop.from().dimension()).starts();
    for (int i = 1; i < starts.length; i++) {
      if (starts[i] - starts[i - 1] > MAX_VALENCE) {
        return true;
      }
    }
    return false;
  }

  private double sampleWidth(Relation relation) {
    if (relation.fixedWidth() > 0) {
      return relation.fixedWidth();
    }
    IntUnaryOperator lengths = relation.lengths(domain);
    long entries = 0;
    for (int i = 1; i <= SAMPLED_ROWS; i++) {
      // Multiples of the golden ratio spread evenly, and fall into step with no grid.
      double fraction = i * 0.6180339887498949 % 1;
      entries += lengths.applyAsInt((int) (fraction * domain.length(relation.from())));
    }
    return (double) entries / SAMPLED_ROWS;
  }
}
