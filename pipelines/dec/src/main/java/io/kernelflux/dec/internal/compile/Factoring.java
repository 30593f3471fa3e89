package io.kernelflux.dec.internal.compile;

import io.kernelflux.dec.internal.graph.Graph;
import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.graph.Op;
import io.kernelflux.dec.internal.operators.Stencil;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Uses linearity. Operators that follow each other become one chain, and terms of a sum that begin
 * with the same operators share them: {@code a L(x) + b L(y)} becomes {@code L(a x + b y)}. A node
 * that is used twice stays as it is, since merging it would compute it twice.
 */
final class Factoring {
  /** Longer sums stay nested, so that they can be cut into kernels. */
  private static final int MAX_TERMS = 8;

  /** A number times a node, which may be taken apart unless it is shared. */
  private record Term(double coefficient, Node node, boolean shared) {
    Stencil chain() {
      return ((Op.Apply) node.op()).stencil();
    }
  }

  private final Graph graph;

  private Factoring(Graph graph) {
    this.graph = graph;
  }

  static List<Node> of(Graph graph, List<Node> results) {
    Factoring factoring = new Factoring(graph);
    Set<Node> shared = Graph.shared(results);
    List<Node> chained =
        Graph.rewrite(results, (node, operands) -> factoring.merge(node, operands, shared));
    Set<Node> stillShared = Graph.shared(chained);
    return Graph.rewrite(
        chained, (node, operands) -> factoring.factor(node, operands, stillShared));
  }

  private Node merge(Node node, List<Node> operands, Set<Node> shared) {
    if (node.op() instanceof Op.Apply outer
        && operands.get(0).op() instanceof Op.Apply inner
        && !shared.contains(node.operand())) {
      return graph.apply(outer.stencil().times(inner.stencil()), operands.get(0).operand());
    }
    if (!(node.op() instanceof Op.Sum)) {
      return graph.node(node.op(), node.space(), operands);
    }
    List<Term> flat = new ArrayList<>();
    // A lone factor stays outside, where it is one multiplication.
    int room = operands.size() == 1 ? 0 : MAX_TERMS - operands.size();
    for (Term term : terms(node, operands, shared)) {
      List<Node> parts = term.node().operands();
      if (term.node().op() instanceof Op.Sum inner && !term.shared() && parts.size() - 1 <= room) {
        room -= parts.size() - 1;
        for (int i = 0; i < parts.size(); i++) {
          flat.add(new Term(term.coefficient() * inner.coefficients().get(i), parts.get(i), true));
        }
      } else {
        flat.add(term);
      }
    }
    return sum(flat);
  }

  private Node factor(Node node, List<Node> operands, Set<Node> shared) {
    return node.op() instanceof Op.Sum
        ? factored(terms(node, operands, shared))
        : graph.node(node.op(), node.space(), operands);
  }

  private Node factored(List<Term> terms) {
    Map<Object, List<Term>> byFirstFactor = new LinkedHashMap<>();
    for (Term term : terms) {
      boolean isChain = term.node().op() instanceof Op.Apply && !term.shared();
      Object key = isChain ? term.chain().factors().get(0) : byFirstFactor.size();
      byFirstFactor.computeIfAbsent(key, added -> new ArrayList<>()).add(term);
    }
    return sum(
        byFirstFactor.values().stream()
            .map(group -> group.size() == 1 ? group.get(0) : withCommonChain(group))
            .toList());
  }

  private Term withCommonChain(List<Term> group) {
    Stencil first = group.get(0).chain();
    int common = first.size();
    for (Term term : group) {
      int same = 0;
      while (same < Math.min(common, term.chain().size())
          && term.chain().factors().get(same).equals(first.factors().get(same))) {
        same++;
      }
      common = same;
    }
    List<Term> rests = new ArrayList<>();
    for (Term term : group) {
      Stencil chain = term.chain();
      Node argument = term.node().operand();
      boolean whole = chain.size() == common;
      Node rest = whole ? argument : graph.apply(chain.part(common, chain.size()), argument);
      rests.add(new Term(term.coefficient(), rest, whole));
    }
    return new Term(1, graph.apply(first.part(0, common), factored(rests)), true);
  }

  private static List<Term> terms(Node sum, List<Node> operands, Set<Node> shared) {
    List<Double> coefficients = ((Op.Sum) sum.op()).coefficients();
    List<Term> terms = new ArrayList<>();
    for (int i = 0; i < operands.size(); i++) {
      boolean isShared = shared.contains(sum.operands().get(i));
      terms.add(new Term(coefficients.get(i), operands.get(i), isShared));
    }
    return terms;
  }

  private Node sum(List<Term> terms) {
    return graph.sum(
        terms.stream().map(Term::coefficient).toList(), terms.stream().map(Term::node).toList());
  }
}
