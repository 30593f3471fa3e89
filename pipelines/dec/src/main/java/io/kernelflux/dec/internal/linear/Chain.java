package io.kernelflux.dec.internal.linear;

import static java.util.Objects.requireNonNull;

import io.kernelflux.dec.internal.graph.Graph;
import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.graph.Op;
import io.kernelflux.dec.internal.operators.CofaceSum;
import io.kernelflux.dec.internal.operators.FaceSum;
import io.kernelflux.dec.internal.operators.Operators;
import io.kernelflux.dec.internal.operators.Space;
import io.kernelflux.dec.internal.operators.WhitneyStar;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A product of linear operators on one unknown. A linear node is a sum of multiples of such.
 *
 * @param links the outermost first
 * @param unknown the number of the block that it reads
 */
record Chain(List<Link> links, int unknown) {
  private static final int MOST_TERMS = 1024;
  private static final Link FURTHER_UNKNOWN = new Link.Inverse(Optional.empty());

  /** Multiplies a linear node out, into chains with their coefficients. */
  static Map<Chain, Double> termsOf(Graph graph, Node root, List<Node> unknowns) {
    Map<Node, Map<Chain, Double>> known = new HashMap<>();
    for (Node node : Graph.inOrder(List.of(root))) {
      Map<Chain, Double> terms = new LinkedHashMap<>();
      if (unknowns.contains(node)) {
        terms.put(new Chain(List.of(), unknowns.indexOf(node)), 1.0);
      }
      for (int i = 0; i < node.operands().size(); i++) {
        Map<Chain, Double> inner = known.get(node.operands().get(i));
        if (inner != null) {
          double factor = node.op() instanceof Op.Sum sum ? sum.coefficients().get(i) : 1;
          List<Link> outer = linksOf(graph, node, i);
          inner.forEach((chain, c) -> terms.merge(chain.under(outer), factor * c, Double::sum));
        }
      }
      if (terms.size() > MOST_TERMS) {
        throw new IllegalArgumentException(
            "Multiplied out, the linear part has more than " + MOST_TERMS + " terms.");
      }
      if (!terms.isEmpty()) {
        known.put(node, terms);
      }
    }
    return requireNonNull(known.get(root));
  }

  /** With further operators applied to its result. Those that undo each other drop out. */
  Chain under(List<Link> outer) {
    List<Link> all = new ArrayList<>(links);
    for (int i = outer.size() - 1; i >= 0; i--) {
      if (!all.isEmpty() && outer.get(i).undoes(all.get(0))) {
        all.remove(0);
      } else {
        all.add(0, outer.get(i));
        foldStiffness(all);
      }
    }
    return new Chain(List.copyOf(all), unknown);
  }

  /** With further operators applied to the unknown first. */
  Chain over(List<Link> inner) {
    return new Chain(inner, unknown).under(links);
  }

  /** The place of its outermost {@link Link.Inverse}, or -1. */
  int firstInverse() {
    return IntStream.range(0, links.size())
        .filter(i -> links.get(i) instanceof Link.Inverse)
        .findFirst()
        .orElse(-1);
  }

  /** The divergence of the star of a gradient is several times quicker to work out as a whole. */
  private static void foldStiffness(List<Link> links) {
    if (links.size() < 3
        || !links.get(0).equals(new Link.Geometric(new CofaceSum(0)))
        || !(links.get(2) instanceof Link.Geometric inner
            && inner.factor() instanceof FaceSum sum
            && sum.isDerivative())) {
      return;
    }
    Link whole;
    if (links.get(1) instanceof Link.CellStar star) {
      whole = new Link.CellStiffness(star.weights());
    } else if (links.get(1) instanceof Link.Geometric link
        && link.factor() instanceof WhitneyStar star) {
      whole = new Link.Geometric(Operators.stiffness(star.meshDimension()));
    } else {
      return;
    }
    links.subList(0, 3).clear();
    links.add(0, whole);
  }

  /** What a node does to one of its operands, in which it is linear. */
  private static List<Link> linksOf(Graph graph, Node node, int place) {
    Op op = node.op();
    Node operand = node.operands().get(place);
    if (op instanceof Op.Apply apply) {
      Stream<Link> factors = apply.stencil().factors().stream().map(Link.Geometric::new);
      boolean spreads =
          operand.space().kind() == Space.Kind.PIECES && node.space().equals(Space.VERTICES);
      return Stream.concat(factors, spreads ? Stream.of(FURTHER_UNKNOWN) : Stream.of()).toList();
    } else if (op instanceof Op.Solve solve) {
      return List.of(new Link.Inverse(Optional.of(solve.matrix())));
    } else if (op instanceof Op.CellStar star) {
      return List.of(new Link.CellStar(star.k(), node.operand()));
    } else if (op instanceof Op.Broadcast) {
      return List.of(new Link.Ones(node.space(), Space.NUMBER), FURTHER_UNKNOWN);
    } else if (op instanceof Op.Reduce) {
      boolean isFirstPass = operand.space().kind() != node.space().kind();
      return isFirstPass ? List.of(new Link.Ones(Space.NUMBER, operand.space())) : List.of();
    } else if (op == Op.Arithmetic.MULTIPLY) {
      return List.of(new Link.Weights(node.operands().get(1 - place)));
    } else if (op instanceof Op.Arithmetic) {
      List<Node> operands = new ArrayList<>(node.operands());
      operands.set(place, graph.constant(1, node.space()));
      return List.of(new Link.Weights(graph.node(op, node.space(), operands)));
    }
    return List.of();
  }
}
