package io.kernelflux.dec.internal.graph;

import static io.kernelflux.dec.internal.operators.Space.VERTICES;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells each Lie derivative in a rate which way it carries its form: with the velocity if it is
 * subtracted, and against it if added. Only then is it known where the form leaves the mesh, and
 * which sign damps.
 *
 * <p>The <em>weight</em> of a node is the factor with which it enters the rate, at each vertex.
 */
final class Directions {
  private final Graph graph;
  private final Transfers transfers;

  /** Each derivative of the rate in hand, by the {@link Op.Direction} that it reads. */
  private final Map<Node, Node> derivatives = new LinkedHashMap<>();

  Directions(Graph graph, Transfers transfers) {
    this.graph = graph;
    this.transfers = transfers;
  }

  void expect(Node direction, Node derivative) {
    derivatives.put(direction, derivative);
  }

  /** The whole rate, with 1, 0 or -1 for its directions. */
  Node fillIn(Node rate) {
    if (derivatives.isEmpty()) {
      return rate;
    }
    Map<Node, Node> weights = weights(rate);
    Map<Node, Node> directions = new HashMap<>();
    derivatives.forEach(
        (direction, derivative) -> {
          Node weight = weights.getOrDefault(derivative.unscaled(), number(0));
          directions.put(direction, signOf(graph.scale(-derivative.scale(), weight)));
        });
    derivatives.clear();
    return graph.replace(rate, directions);
  }

  /** Follows sums, stars, and products with fields that hold no derivative themselves. */
  private Map<Node, Node> weights(Node rate) {
    List<Node> holders = new ArrayList<>();
    Set<Node> held = new HashSet<>(derivatives.keySet());
    for (Node node : Graph.inOrder(List.of(rate))) {
      if (node.operands().stream().anyMatch(held::contains)) {
        held.add(node);
        holders.add(node);
      }
    }
    Collections.reverse(holders);
    Map<Node, Node> weights = new HashMap<>(Map.of(rate, number(1)));
    for (Node node : holders) {
      Node weight = weights.get(node);
      for (int i = 0; weight != null && i < node.operands().size(); i++) {
        Node operand = node.operands().get(i);
        Node factor = held.contains(operand) ? factorOf(node, i, held) : null;
        if (factor != null) {
          weights.merge(operand, times(weight, factor), this::plus);
        }
      }
    }
    return weights;
  }

  /** What a node multiplies one operand by, or null if it does something else to it. */
  private @Nullable Node factorOf(Node node, int operand, Set<Node> held) {
    if (node.op() instanceof Op.Sum sum) {
      return number(sum.coefficients().get(operand));
    }
    if (node.op() instanceof Op.Keep || node.isStarSolve() || node.isEntryByEntryMap()) {
      return operand == 0 ? number(1) : null;
    }
    boolean isNumerator = node.op() == Op.Arithmetic.DIVIDE && operand == 0;
    if (!isNumerator && node.op() != Op.Arithmetic.MULTIPLY) {
      return null;
    }
    Node other = node.operands().get(1 - operand);
    if (held.contains(other)) {
      return null;
    }
    Node mean = meanAtVertices(other);
    return isNumerator
        ? graph.compute(Op.Arithmetic.DIVIDE, graph.constant(1, VERTICES), mean)
        : mean;
  }

  private Node meanAtVertices(Node field) {
    int k = field.space().dimension();
    Node ones = graph.constant(1, field.space());
    return k == 0
        ? field
        : graph.compute(
            Op.Arithmetic.DIVIDE, transfers.density(k, field), transfers.density(k, ones));
  }

  // A weight that is a plain number stays one, so that it costs the kernel nothing.

  private Node number(double value) {
    return graph.scale(value, graph.constant(1, VERTICES));
  }

  private boolean isNumber(Node weight) {
    return weight.unscaled() == number(1);
  }

  private Node plus(Node x, Node y) {
    return isNumber(x) && isNumber(y) ? number(x.scale() + y.scale()) : graph.add(x, y);
  }

  private Node times(Node x, Node y) {
    if (isNumber(x)) {
      return graph.scale(x.scale(), y);
    }
    return isNumber(y) ? graph.scale(y.scale(), x) : graph.multiply(x, y);
  }

  private Node signOf(Node weight) {
    if (isNumber(weight)) {
      return graph.constant(Math.signum(weight.scale()), VERTICES);
    }
    Node zero = graph.constant(0, VERTICES);
    return graph.subtract(
        graph.compute(Op.Arithmetic.ABOVE, weight, zero),
        graph.compute(Op.Arithmetic.ABOVE, zero, weight));
  }
}
