package io.kernelflux.dec.internal.graph;

import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.internal.graph.Value.Form;
import io.kernelflux.dec.internal.operators.CellStars;
import io.kernelflux.dec.internal.operators.CofaceSum;
import io.kernelflux.dec.internal.operators.FaceSum;
import io.kernelflux.dec.internal.operators.Stencil;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Multiplies forms by a coefficient that has a value in each cell, a dual 0-form.
 *
 * <p>A value on an edge between two materials cannot be multiplied by both. So the product k a is
 * defined by its star, in which each cell's part has its own factor. The jump then stays sharp: in
 * {@code codiff(k*d(u))} it gives the stiffness matrix of finite elements. For a diagonal star that
 * comes to the mean of k over each dual cell.
 */
public record Materials(Calculus calculus) {
  /** Whether the first is a coefficient by cell, and the second a form that it can multiply. */
  boolean multiplies(Value coefficient, Value form) {
    return coefficient instanceof Form k
        && k.type() == FieldType.DUAL0
        && form instanceof Form x
        && x.degree() > 0
        && !(x.isDualForm() && x.degree() == calculus.n);
  }

  Form product(Form coefficient, Form x) {
    Graph graph = calculus.graph;
    Node weights = coefficient.node();
    int k = x.node().space().dimension();
    if (k == calculus.n) {
      return calculus.result(x.type(), graph.multiply(weights, x.node()));
    }
    if (!calculus.hasWhitneyStar(k)) {
      Node means = graph.apply(CellStars.dualMean(k, calculus.n, calculus.dual), weights);
      return calculus.result(x.type(), graph.multiply(means, x.node()));
    }
    Node primal = x.isPrimalForm() ? x.node() : withoutStar(k, x.node());
    Op star = new Op.CellStar(k, calculus.n);
    Node starred = graph.node(star, primal.space(), List.of(weights.unscaled(), primal.unscaled()));
    Node product = x.isPrimalForm() ? calculus.inverseStar(k, starred) : starred;
    return new Form(x.type(), graph.scale(weights.scale() * primal.scale(), product));
  }

  /** The star of a primal form, if that is a {@link #product}, whose star needs no solve. */
  static Optional<Node> starOf(Graph graph, Node x) {
    Node inner = x.unscaled();
    return inner.isStarSolve() && inner.operand().kept().op() instanceof Op.CellStar
        ? Optional.of(graph.scale(x.scale(), inner.operand().kept()))
        : Optional.empty();
  }

  /** The same results, with each {@link Op.CellStar} made of operators that kernels know. */
  public static List<Node> expand(Graph graph, List<Node> results) {
    Op divergence = new Op.Apply(Stencil.of(new CofaceSum(0)));
    List<Node> simpler =
        Graph.rewrite(
            results,
            (node, operands) ->
                graph.node(
                    node.op(),
                    node.space(),
                    node.op().equals(divergence)
                        ? List.of(byConductances(graph, operands.get(0)))
                        : operands));
    return Graph.rewrite(
        simpler,
        (node, operands) ->
            node.op() instanceof Op.CellStar star
                ? byParts(graph, star, operands.get(0), operands.get(1))
                : graph.node(node.op(), node.space(), operands));
  }

  /** Under a divergence, the star of a gradient comes to one weight for each edge. */
  private static Node byConductances(Graph graph, Node flux) {
    if (flux.op() instanceof Op.CellStar star) {
      int n = star.meshDimension();
      Node gradient = flux.operands().get(1);
      if (gradient.op().equals(new Op.Apply(Stencil.of(FaceSum.derivative(1, n))))) {
        return graph.multiply(graph.apply(CellStars.conductances(n), flux.operand()), gradient);
      }
    }
    return flux;
  }

  private static Node byParts(Graph graph, Op.CellStar star, Node weights, Node x) {
    int k = star.k();
    int n = star.meshDimension();
    List<Node> sums = new ArrayList<>();
    for (int face = 0; face < CellStars.faces(k, n); face++) {
      Node part = graph.multiply(weights, graph.apply(CellStars.part(k, n, face), x));
      sums.add(graph.apply(CellStars.sumOfParts(k, n, face), graph.keep(part)));
    }
    return graph.sum(sums);
  }

  /** The primal form whose star this is. */
  private Node withoutStar(int k, Node dual) {
    Node inner = dual.unscaled();
    return inner.op().equals(new Op.Apply(Stencil.of(calculus.primalStar(k))))
        ? calculus.graph.scale(dual.scale(), inner.operand())
        : calculus.inverseStar(k, dual);
  }
}
