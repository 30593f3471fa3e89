package io.kernelflux.dec.internal.graph;

import static java.util.Objects.requireNonNull;

import io.kernelflux.dec.internal.operators.Factor;
import io.kernelflux.dec.internal.operators.Space;
import io.kernelflux.dec.internal.operators.Stencil;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/**
 * Makes nodes. Asking twice for one formula gives one node, so common parts are shared. Numbers are
 * moved out of products and linear operators, so that none stands between two operators of a chain.
 */
public final class Graph {
  /** A solve counts as so many other nodes. */
  private static final int COST_OF_A_SOLVE = 100;

  private record Formula(Op op, Space space, List<Node> operands) {}

  private final Map<Formula, Node> nodes = new HashMap<>();

  /** These nodes and all that they need, each after its operands. */
  public static List<Node> inOrder(List<Node> results) {
    Set<Node> found = new HashSet<>(results);
    for (Deque<Node> waiting = new ArrayDeque<>(found); !waiting.isEmpty(); ) {
      waiting.pop().operands().stream().filter(found::add).forEach(waiting::push);
    }
    return found.stream().sorted(Comparator.comparingInt(node -> node.id)).toList();
  }

  /** The nodes that are used more than once, as an operand or a result. */
  public static Set<Node> shared(List<Node> results) {
    List<Node> uses = new ArrayList<>(results);
    inOrder(results).forEach(node -> uses.addAll(node.operands()));
    Set<Node> seen = new HashSet<>();
    Set<Node> shared = new HashSet<>();
    uses.stream().filter(node -> !seen.add(node)).forEach(shared::add);
    return shared;
  }

  /** A rough measure of the work in a node and all that it needs, which takes no mesh. */
  public static int cost(Node root) {
    return inOrder(List.of(root)).stream()
        .mapToInt(node -> node.op() instanceof Op.Solve ? COST_OF_A_SOLVE : 1)
        .sum();
  }

  /** Replaces each node with what the rule makes of it and of its operands' replacements. */
  public static List<Node> rewrite(List<Node> results, BiFunction<Node, List<Node>, Node> rule) {
    Map<Node, Node> replaced = new HashMap<>();
    for (Node node : inOrder(results)) {
      replaced.put(node, rule.apply(node, lookUp(node.operands(), replaced)));
    }
    return lookUp(results, replaced);
  }

  public Node node(Op op, Space space, List<Node> operands) {
    Formula formula = new Formula(op, space, List.copyOf(operands));
    return nodes.computeIfAbsent(
        formula, added -> new Node(nodes.size(), op, space, added.operands()));
  }

  public Node leaf(Op op, Space space) {
    return node(op, space, List.of());
  }

  public Node constant(double value, Space space) {
    return leaf(new Op.Constant(value), space);
  }

  public Node sum(List<Double> coefficients, List<Node> terms) {
    List<Double> merged = new ArrayList<>();
    for (int i = 0; i < terms.size(); i++) {
      merged.add(coefficients.get(i) * terms.get(i).scale());
    }
    List<Node> operands = terms.stream().map(Node::unscaled).toList();
    return merged.equals(List.of(1.0))
        ? operands.get(0)
        : node(new Op.Sum(List.copyOf(merged)), operands.get(0).space(), operands);
  }

  public Node scale(double factor, Node x) {
    return sum(List.of(factor), List.of(x));
  }

  public Node add(Node x, Node y) {
    return sum(List.of(1.0, 1.0), List.of(x, y));
  }

  public Node subtract(Node x, Node y) {
    return sum(List.of(1.0, -1.0), List.of(x, y));
  }

  public Node multiply(Node x, Node y) {
    boolean inOrder = x.unscaled().id <= y.unscaled().id;
    Node product =
        compute(Op.Arithmetic.MULTIPLY, (inOrder ? x : y).unscaled(), (inOrder ? y : x).unscaled());
    return scale(x.scale() * y.scale(), product);
  }

  Node abs(Node x) {
    return compute(Op.Arithmetic.ABS, x);
  }

  Node sum(List<Node> terms) {
    return sum(Collections.nCopies(terms.size(), 1.0), terms);
  }

  /** The root, with some of the nodes that it needs replaced. */
  Node replace(Node root, Map<Node, Node> replacements) {
    BiFunction<Node, List<Node>, Node> rule =
        (node, operands) ->
            replacements.getOrDefault(node, node(node.op(), node.space(), operands));
    return rewrite(List.of(root), rule).get(0);
  }

  /** 0 where the mask is not, and elsewhere x. */
  public Node unless(Node mask, Node x) {
    return compute(Op.Arithmetic.UNLESS, mask, x);
  }

  public Node compute(Op.Arithmetic op, Node... operands) {
    return node(op, operands[0].space(), List.of(operands));
  }

  public Node apply(Factor factor, Node x) {
    return apply(Stencil.of(factor), x);
  }

  public Node apply(Stencil stencil, Node x) {
    return scale(x.scale(), node(new Op.Apply(stencil), stencil.space(), List.of(x.unscaled())));
  }

  /** A node with one entry, at every entry of a space. */
  public Node broadcast(Node number, Space space) {
    return space.equals(Space.NUMBER)
        ? number
        : scale(number.scale(), node(new Op.Broadcast(), space, List.of(number.unscaled())));
  }

  /** All the entries as one. That takes three passes, so that no index has many to combine. */
  public Node reduce(Op.Reduce op, Node x) {
    Node parts = x;
    for (int level = 2; level >= 0; level--) {
      parts = keep(node(op, Space.parts(level), List.of(parts)));
    }
    return parts;
  }

  public Node keep(Node x) {
    boolean hasBuffer =
        x.op() instanceof Op.Input || x.op() instanceof Op.Keep || x.op() instanceof Op.Solve;
    return hasBuffer ? x : node(new Op.Keep(), x.space(), List.of(x));
  }

  /** The operands are the right-hand side and, if some rows are left out, their mask. */
  Node solve(Op.Solve solve, Node... operands) {
    return node(solve, operands[0].space(), Stream.of(operands).map(this::keep).toList());
  }

  private static List<Node> lookUp(List<Node> nodes, Map<Node, Node> replaced) {
    return nodes.stream().map(node -> requireNonNull(replaced.get(node))).toList();
  }
}
