package io.kernelflux.dec.internal.graph;

import static java.util.Objects.requireNonNull;

import io.kernelflux.dec.internal.operators.Space;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * Makes a simulation's fixed values take part in the solves inside its rates. The inverse of a star
 * couples all simplices. Solving on all of them and then dropping the fixed ones would be another
 * problem, with other frequencies, so it is solved on the free simplices alone.
 */
record FixedValues(Graph graph, Inputs inputs) {
  /** The rates by field, with their solves restricted, and 0 where the field is fixed. */
  Map<String, Node> hold(Map<String, Node> rates) {
    Map<String, Node> held = new LinkedHashMap<>();
    rates.forEach((field, rate) -> held.put(field, hold(field, withFixedOperands(rate), rates)));
    return held;
  }

  /** The same for some terms of one field's rate. */
  Node hold(String field, Node terms, Map<String, Node> rates) {
    Node solved =
        maskOfSolves(field, rates).map(mask -> withFixedResults(terms, mask)).orElse(terms);
    return inputs.mask(field, terms.space()).map(mask -> graph.unless(mask, solved)).orElse(solved);
  }

  /**
   * The field's own mask, or else that of a field whose rate it is a term of: where a displacement
   * is fixed, so is its velocity.
   */
  Optional<Node> maskOfSolves(String field, Map<String, Node> rates) {
    Space space = requireNonNull(rates.get(field)).space();
    Stream<String> driven =
        rates.entrySet().stream()
            .filter(
                other ->
                    terms(other.getValue()).stream()
                        .anyMatch(term -> inputs.fieldOf(term).equals(Optional.of(field))))
            .map(Map.Entry::getKey);
    return Stream.concat(Stream.of(field), driven)
        .flatMap(each -> inputs.mask(each, space).stream())
        .findFirst();
  }

  /** A solve that gives a term of the rate is 0 on the fixed simplices, as the rate is. */
  Node withFixedResults(Node rate, Node mask) {
    Map<Node, Node> changed = new HashMap<>();
    for (Node term : terms(rate)) {
      // Only the terms change. A derivative of the same solve still needs all of it.
      List<Node> operands =
          term.operands().stream().map(each -> changed.getOrDefault(each, each)).toList();
      if (term.isStarSolve()) {
        changed.put(term, restricted(term, term.operand(), mask));
      } else if (term.isEntryByEntry()) {
        changed.put(term, graph.node(term.op(), term.space(), operands));
      }
    }
    return changed.getOrDefault(rate, rate);
  }

  /** The inverse star of a dual field keeps its first values where that field is fixed. */
  private Node withFixedOperands(Node rate) {
    return Graph.rewrite(
            List.of(rate),
            (old, operands) -> {
              Node node = graph.node(old.op(), old.space(), operands);
              return node.isStarSolve() ? fromFirstValues(node) : node;
            })
        .get(0);
  }

  private Node fromFirstValues(Node solve) {
    for (Node term : terms(solve.operand())) {
      Optional<Node> mask = inputs.maskOf(term);
      if (mask.isPresent()) {
        Node first = graph.replace(solve, Map.of(term, inputs.first(term)));
        Node change = graph.subtract(solve.operand(), first.operand());
        return graph.add(first, restricted(solve, change, mask.get()));
      }
    }
    return solve;
  }

  private Node restricted(Node solve, Node right, Node mask) {
    Node held =
        solve.operands().size() == 1
            ? mask
            : graph.add(graph.abs(mask), graph.abs(solve.operands().get(1)));
    return graph.solve((Op.Solve) solve.op(), right, held);
  }

  /** The nodes whose entries reach the root with no neighbour between, operands first. */
  private static List<Node> terms(Node root) {
    Set<Node> reached = new HashSet<>(Set.of(root));
    List<Node> nodes = Graph.inOrder(List.of(root));
    for (int i = nodes.size() - 1; i >= 0; i--) {
      if (reached.contains(nodes.get(i)) && nodes.get(i).isEntryByEntry()) {
        reached.addAll(nodes.get(i).operands());
      }
    }
    return nodes.stream().filter(reached::contains).toList();
  }
}
