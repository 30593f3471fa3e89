package io.kernelflux.dec.internal.graph;

import io.kernelflux.dec.internal.operators.Space;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * Tells each Lie derivative in a rate which way it carries its form: with the velocity if it is
 * subtracted, and against it if added. Only then is it known where the form leaves the mesh, and
 * which sign damps. Behind a factor that is a field, the direction is 0, which does neither.
 */
final class Directions {
  private final Graph graph;

  /** Each derivative of the rate in hand, by the {@link Op.Direction} that it reads. */
  private final Map<Node, Node> derivatives = new LinkedHashMap<>();

  Directions(Graph graph) {
    this.graph = graph;
  }

  void expect(Node direction, Node derivative) {
    derivatives.put(direction, derivative);
  }

  /** The whole rate, with numbers for its directions. */
  Node fillIn(Node rate) {
    Map<Node, Double> signs = signs(rate);
    Map<Node, Node> directions = new HashMap<>();
    derivatives.forEach(
        (direction, derivative) -> {
          double sign = signs.getOrDefault(derivative.unscaled(), 0.0) * derivative.scale();
          directions.put(direction, graph.constant(-Math.signum(sign), Space.VERTICES));
        });
    derivatives.clear();
    return graph.replace(rate, directions);
  }

  /** The sign with which each node enters the rate, through sums and stars. */
  private static Map<Node, Double> signs(Node rate) {
    Map<Node, Double> weights = new HashMap<>(Map.of(rate, 1.0));
    List<Node> readersFirst = new ArrayList<>(Graph.inOrder(List.of(rate)));
    Collections.reverse(readersFirst);
    for (Node node : readersFirst) {
      double weight = weights.getOrDefault(node, 0.0);
      if (node.op() instanceof Op.Sum sum) {
        for (int i = 0; i < node.operands().size(); i++) {
          weights.merge(node.operands().get(i), weight * sum.coefficients().get(i), Double::sum);
        }
      } else if (node.op() instanceof Op.Keep || node.isStarSolve() || node.isEntryByEntryMap()) {
        weights.merge(node.operand(), weight, Double::sum);
      }
    }
    return weights;
  }
}
