package io.kernelflux.tensor.internal.plan;

import static io.kernelflux.tensor.internal.plan.LegLists.concat;

import io.kernelflux.tensor.internal.layout.Leg;
import io.kernelflux.tensor.internal.layout.Legs;
import io.kernelflux.tensor.internal.plan.ContractionOrder.Join;
import io.kernelflux.tensor.internal.plan.Notation.Term;
import io.kernelflux.tensor.internal.plan.Rearrangement.Permute;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Contracts any number of tensors: traces each, and then joins them two at a time. The signs of
 * fermions do not depend on that order.
 */
public record Network(Notation notation) implements Operation {
  /** A tensor of the network, with the index of each of its legs. */
  private record Node(Value value, List<String> indices) {
    List<Integer> legsOf(List<String> names) {
      return names.stream().map(indices::indexOf).toList();
    }

    List<String> sharedWith(Node other) {
      return indices.stream().filter(other.indices::contains).toList();
    }

    List<String> without(List<String> names) {
      return indices.stream().filter(index -> !names.contains(index)).toList();
    }

    double costOfArranging(List<String> codomain, List<String> domain) {
      List<String> order = concat(codomain, domain);
      boolean stays = codomain.size() == value.legs().codomain().size() && indices.equals(order);
      return stays ? 0 : costOfMoving(size(indices), indices, order);
    }

    double size(List<String> names) {
      return legsOf(names).stream()
          .mapToDouble(leg -> value.legs().listed(leg).dimension())
          .reduce(1, (a, b) -> a * b);
    }
  }

  /** One way to join two nodes as a product of matrices. */
  private record Product(Node left, List<String> joined, Node right) {
    List<String> rows() {
      return left.without(joined);
    }

    List<String> columns() {
      return right.without(joined);
    }

    /** Gives a tensor with the open indices on these sides. */
    Node plan(List<String> codomain, List<String> domain, Planner planner) {
      List<String> open = concat(rows(), columns());
      Contract contract =
          new Contract(
              new Contract.Side(left.legsOf(rows()), left.legsOf(joined), false),
              new Contract.Side(right.legsOf(columns()), right.legsOf(joined), false),
              codomain.stream().map(open::indexOf).toList(),
              domain.stream().map(open::indexOf).toList());
      Value value = contract.plan(List.of(left.value(), right.value()), planner);
      return new Node(value, concat(codomain, domain));
    }
  }

  @Override
  public int operands() {
    return notation.terms().size();
  }

  @Override
  public Legs resultOf(List<Legs> operands) {
    LegLists.refuseAnyons(operands.get(0), kind(), "Use braid or transpose, and then compose.");
    Map<String, Leg> spaces = spacesOfIndices(operands);
    return new Legs(
        operands.get(0).symmetry(),
        notation.codomain().stream().map(spaces::get).toList(),
        notation.domain().stream().map(spaces::get).map(Leg::dual).toList());
  }

  @Override
  public Value plan(List<Value> operands, Planner planner) {
    List<Node> nodes = new ArrayList<>();
    for (Term term : notation.terms()) {
      nodes.add(traced(node(term, operands.get(nodes.size()), planner), planner));
    }
    for (Join join : order(nodes, operands)) {
      Product product = cheapestProduct(nodes.get(join.first()), nodes.get(join.second()));
      boolean isLast = nodes.size() == 2 * operands.size() - 2;
      nodes.add(
          isLast
              ? product.plan(notation.codomain(), notation.domain(), planner)
              : product.plan(product.rows(), product.columns(), planner));
    }
    Node last = nodes.get(nodes.size() - 1);
    Permute toResult =
        new Permute(last.legsOf(notation.codomain()), last.legsOf(notation.domain()));
    Value result = planner.permute(last.value(), toResult, List.of());
    return result instanceof Value.Computed ? result : new Identity().plan(operands, planner);
  }

  /** The space of each index's first leg, as a codomain would list it. Checks the second. */
  private Map<String, Leg> spacesOfIndices(List<Legs> operands) {
    Map<String, Leg> spaces = new LinkedHashMap<>();
    for (int number = 0; number < operands.size(); number++) {
      Term term = notation.terms().get(number);
      Legs legs = operands.get(number);
      if (!legs.symmetry().equals(operands.get(0).symmetry())) {
        throw new IllegalArgumentException(
            "A network has one symmetry, but tensor 0 has %s and tensor %d has %s."
                .formatted(operands.get(0).symmetry(), number, legs.symmetry()));
      }
      term.requireSuits(legs, number);
      for (int leg = 0; leg < legs.rank(); leg++) {
        Leg space = term.conjugated() ? legs.leg(leg).dual() : legs.leg(leg);
        Leg other = spaces.putIfAbsent(term.indices().get(leg), space);
        if (other != null && !other.equals(space.dual())) {
          throw new IllegalArgumentException(
              ("Joined legs must be each other's duals, but index \"%s\" is %s at first, and %s"
                      + " on leg %d of tensor %d.")
                  .formatted(term.indices().get(leg), other, space, leg, number));
        }
      }
    }
    return spaces;
  }

  private List<Join> order(List<Node> nodes, List<Value> operands) {
    Map<String, Leg> spaces = spacesOfIndices(operands.stream().map(Value::legs).toList());
    List<String> names = List.copyOf(spaces.keySet());
    List<BitSet> indices = new ArrayList<>();
    for (Node node : nodes) {
      BitSet own = new BitSet();
      node.indices().forEach(index -> own.set(names.indexOf(index)));
      indices.add(own);
    }
    return ContractionOrder.of(
        indices, spaces.values().stream().mapToDouble(Leg::dimension).toArray());
  }

  /** Either node may be the left factor, and either may set the order of the joined legs. */
  private Product cheapestProduct(Node a, Node b) {
    return Stream.of(a.sharedWith(b), b.sharedWith(a))
        .flatMap(joined -> Stream.of(new Product(a, joined, b), new Product(b, joined, a)))
        .min(Comparator.comparingDouble(this::costOfPermutes))
        .orElseThrow();
  }

  private double costOfPermutes(Product product) {
    List<String> rows = product.rows();
    List<String> columns = product.columns();
    boolean isTheResult = rows.equals(notation.codomain()) && columns.equals(notation.domain());
    double size = product.left().size(rows) * product.right().size(columns);
    List<String> wanted = concat(notation.codomain(), notation.domain());
    return product.left().costOfArranging(rows, product.joined())
        + product.right().costOfArranging(product.joined(), columns)
        + (isTheResult ? 0 : costOfMoving(size, concat(rows, columns), wanted));
  }

  /** A permute that keeps the first leg first moves whole runs of elements, which is faster. */
  private static double costOfMoving(double elements, List<String> from, List<String> to) {
    return !to.isEmpty() && from.indexOf(to.get(0)) == 0 ? elements : 2 * elements;
  }

  private static Node node(Term term, Value operand, Planner planner) {
    if (!term.conjugated()) {
      return new Node(operand, term.indices());
    }
    List<String> indices = new ArrayList<>(term.indices());
    Collections.rotate(indices, operand.legs().domain().size());
    return new Node(new Adjoint().plan(List.of(operand), planner), indices);
  }

  private static Node traced(Node node, Planner planner) {
    List<String> indices = node.indices();
    List<String> twice =
        indices.stream()
            .distinct()
            .filter(each -> Collections.frequency(indices, each) == 2)
            .toList();
    if (twice.isEmpty()) {
      return node;
    }
    List<String> open = node.without(twice);
    List<Integer> seconds = twice.stream().map(indices::lastIndexOf).toList();
    Trace trace = new Trace(node.legsOf(twice), seconds, node.legsOf(open), List.of());
    return new Node(trace.plan(List.of(node.value()), planner), open);
  }
}
