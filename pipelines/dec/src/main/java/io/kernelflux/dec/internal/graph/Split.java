package io.kernelflux.dec.internal.graph;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A node as the sum of two, of which either may be missing.
 *
 * @param linear the terms that are linear in some unknowns, with coefficients that never change
 * @param rest all other terms, also those that read the unknowns in some other way
 */
public record Split(@Nullable Node linear, @Nullable Node rest) {
  /** Splits a node. A coefficient must read neither the unknowns nor the {@code varying} leaves. */
  public static Split of(Graph graph, Node root, Set<Node> unknowns, Set<Node> varying) {
    Set<Node> changing = new HashSet<>(varying);
    changing.addAll(unknowns);
    Map<Node, Split> splits = new HashMap<>();
    for (Node node : Graph.inOrder(List.of(root))) {
      List<Split> parts = node.operands().stream().map(splits::get).toList();
      if (node.operands().stream().anyMatch(changing::contains)) {
        changing.add(node);
      }
      Split split = new Split(null, node);
      if (unknowns.contains(node)) {
        split = new Split(node, null);
      } else if (parts.stream().anyMatch(part -> part.linear != null)) {
        split =
            node.op() instanceof Op.Sum sum
                ? new Split(
                    sum(graph, sum, parts, Split::linear), sum(graph, sum, parts, Split::rest))
                : through(graph, node, parts, changing);
      }
      splits.put(node, split);
    }
    return requireNonNull(splits.get(root));
  }

  /** Whether the node is affine in the unknown: the rest does not read it. */
  public boolean isAffineIn(Node unknown) {
    return rest == null || !Graph.inOrder(List.of(rest)).contains(unknown);
  }

  private static @Nullable Node sum(
      Graph graph, Op.Sum sum, List<Split> parts, Function<Split, @Nullable Node> half) {
    List<Double> coefficients = new ArrayList<>();
    List<Node> terms = new ArrayList<>();
    for (int i = 0; i < parts.size(); i++) {
      Node term = half.apply(parts.get(i));
      if (term != null) {
        coefficients.add(sum.coefficients().get(i));
        terms.add(term);
      }
    }
    return terms.isEmpty() ? null : graph.sum(coefficients, terms);
  }

  /** Applies an operation to both halves of its one operand that changes, if it is linear there. */
  private static Split through(Graph graph, Node node, List<Split> parts, Set<Node> changing) {
    List<Node> operands = node.operands();
    int[] changed =
        IntStream.range(0, parts.size()).filter(i -> changing.contains(operands.get(i))).toArray();
    if (changed.length > 1 || !isLinear(node, changed[0])) {
      return new Split(null, node);
    }
    Split part = parts.get(changed[0]);
    return new Split(
        with(graph, node, changed[0], part.linear), with(graph, node, changed[0], part.rest));
  }

  private static boolean isLinear(Node node, int operand) {
    Op op = node.op();
    if (op == Op.Arithmetic.UNLESS || op instanceof Op.CellStar) {
      return operand == 1;
    }
    if (op == Op.Arithmetic.DIVIDE || node.isStarSolve()) {
      return operand == 0 && (op == Op.Arithmetic.DIVIDE || node.operands().size() == 1);
    }
    return op == Op.Arithmetic.MULTIPLY
        || op == Op.Reduce.SUM
        || op instanceof Op.Apply
        || op instanceof Op.Broadcast
        || op instanceof Op.Keep;
  }

  private static @Nullable Node with(Graph graph, Node node, int place, @Nullable Node operand) {
    if (operand == null) {
      return null;
    }
    List<Node> operands = new ArrayList<>(node.operands());
    operands.set(place, operand);
    return graph.node(node.op(), node.space(), operands);
  }
}
