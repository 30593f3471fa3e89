package io.kernelflux.dec.internal.graph;

import static io.kernelflux.dec.FieldType.PRIMAL0;

import io.kernelflux.dec.internal.graph.Value.Form;
import io.kernelflux.dec.internal.operators.CofaceSum;
import io.kernelflux.dec.internal.operators.Pieces;
import io.kernelflux.dec.internal.operators.Space;
import io.kernelflux.dec.internal.operators.Stencil;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Inverts the Laplacian of primal 0-forms. That is -M^-1 K, where M is the star of 0-forms and K =
 * d' star d is symmetric under every star, so conjugate gradients solve K x = -M f.
 *
 * <p>On a piece of the mesh with no fixed vertex K is singular, and only a source of mean 0 has a
 * solution. There f loses the little mean that sampling leaves, one vertex is held at 0, and the
 * solution loses its mean afterwards. Unlike iterating on the singular system, that converges
 * whatever the rounding.
 */
record Poisson(Calculus calculus, Means means) {
  /** The largest mean that a source may have, as a share of its mean magnitude. */
  private static final double IMBALANCE = 0.01;

  /** The arguments are the source and, if given, the mask of fixed vertices and their values. */
  Form solve(List<Form> arguments) {
    Undefined.unless(arguments.stream().allMatch(argument -> argument.type() == PRIMAL0));
    Graph graph = calculus.graph;
    Node source = arguments.get(0).node();
    if (arguments.size() < 3) {
      Node fixed = arguments.size() == 1 ? null : arguments.get(1).node();
      return calculus.result(PRIMAL0, withZeros(source, fixed));
    }
    Node fixed = arguments.get(1).node();
    Node given = graph.unless(graph.unless(fixed, ones()), arguments.get(2).node());
    Node rest = graph.subtract(source, calculus.laplacian(new Form(PRIMAL0, given)).node());
    return calculus.result(PRIMAL0, graph.add(given, withZeros(rest, fixed)));
  }

  private Node withZeros(Node source, @Nullable Node fixed) {
    Graph graph = calculus.graph;
    Node held = graph.apply(Pieces.ANCHOR, ones());
    UnaryOperator<Node> onFreePieces = UnaryOperator.identity();
    if (fixed != null) {
      Node fixedInPiece = means.sums(graph.abs(fixed));
      held = graph.add(graph.abs(fixed), graph.unless(means.spread(fixedInPiece), held));
      onFreePieces = ofPieces -> graph.unless(fixedInPiece, ofPieces);
    }
    Node load = graph.apply(calculus.diagonalStar(0, false), balanced(source, onFreePieces));
    Op.Solve solve = new Op.Solve(Op.Solve.Method.POISSON, calculus.stiffness());
    Node solution = graph.solve(solve, graph.scale(-1, load), held);
    return graph.subtract(solution, means.spread(onFreePieces.apply(means.ofPieces(solution))));
  }

  /**
   * The source less its mean, which must be small. What is left of terms that cancel is rounding,
   * which may well be all of one sign, so a mean must also stand out from that.
   */
  private Node balanced(Node source, UnaryOperator<Node> onFreePieces) {
    Graph graph = calculus.graph;
    List<Node> terms = termsWithAMean(source);
    if (terms.isEmpty()) {
      return source;
    }
    Node mean = onFreePieces.apply(means.ofPieces(terms.stream().reduce(graph::add).orElseThrow()));
    Node sizes = terms.stream().map(graph::abs).reduce(graph::add).orElseThrow();
    Node allowed =
        means.ofPieces(
            graph.sum(List.of(IMBALANCE, calculus.rounding), List.of(graph.abs(source), sizes)));
    Node checked = graph.keep(graph.node(new Op.Balance(), mean.space(), List.of(mean, allowed)));
    return graph.subtract(source, means.spread(checked));
  }

  /** The terms of a sum, but for divergences: their mean is 0, however small they are. */
  private List<Node> termsWithAMean(Node source) {
    List<Node> terms = new ArrayList<>();
    for (Deque<Node> waiting = new ArrayDeque<>(List.of(source)); !waiting.isEmpty(); ) {
      Node term = waiting.pop();
      Node inner = term.unscaled();
      if (inner.op() instanceof Op.Keep) {
        waiting.push(calculus.graph.scale(term.scale(), inner.operand()));
      } else if (inner.op() instanceof Op.Sum sum) {
        for (int i = 0; i < inner.operands().size(); i++) {
          double coefficient = term.scale() * sum.coefficients().get(i);
          waiting.push(calculus.graph.scale(coefficient, inner.operands().get(i)));
        }
      } else if (!isDivergence(inner)) {
        terms.add(term);
      }
    }
    return terms;
  }

  private boolean isDivergence(Node x) {
    if (!x.op().equals(new Op.Apply(Stencil.of(calculus.diagonalStar(0, true))))) {
      return false;
    }
    Node outflow = x.operand();
    outflow = outflow.op() instanceof Op.Keep ? outflow.operand().unscaled() : outflow;
    return outflow.op().equals(new Op.Apply(Stencil.of(new CofaceSum(0))))
        || outflow.op().equals(new Op.Apply(calculus.stiffness()));
  }

  private Node ones() {
    return calculus.graph.constant(1, Space.VERTICES);
  }
}
