package io.kernelflux.dec.internal.graph;

import static java.util.Objects.requireNonNull;

import io.kernelflux.dec.Expression;
import io.kernelflux.dec.internal.graph.Inputs.Role;
import io.kernelflux.dec.internal.graph.Inputs.Slot;
import io.kernelflux.dec.internal.graph.Value.Form;
import io.kernelflux.dec.internal.operators.Space;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A simulation's rates and conditions, as nodes of one graph.
 *
 * <p>A rate is 0 where its field is fixed, so a step never changes a fixed entry. Where the values
 * there depend on time, the rates instead read the field with the values of their own time put in.
 * Every integrator therefore keeps its order.
 */
public final class Evolution {
  private final Lowering lowering;
  private final Graph graph;
  private final Inputs inputs;
  private final Dynamics dynamics;
  private final Map<String, Node> unheld = new LinkedHashMap<>();
  private final Map<String, Node> rates;
  private final Map<String, Node> imposed = new LinkedHashMap<>();

  public Evolution(Lowering lowering, Dynamics dynamics) {
    this.lowering = lowering;
    this.graph = lowering.graph();
    this.inputs = lowering.inputs();
    this.dynamics = dynamics;
    inputs.evolveWith(dynamics.masked());
    for (String field : dynamics.evolving()) {
      unheld.put(field, lower(requireNonNull(dynamics.rates().get(field)), "rate", field));
    }
    for (int number = 0; number < dynamics.conditions().size(); number++) {
      add(dynamics.conditions().get(number), number);
    }
    rates = new FixedValues(graph, inputs).hold(unheld);
    imposed.replaceAll(this::throughTheStar);
    Map<Node, Node> moving = new HashMap<>();
    imposed.forEach(
        (field, values) -> {
          if (readsTime(values)) {
            moving.put(field(field), values);
          }
        });
    rates.replaceAll((field, rate) -> graph.replace(rate, moving));
  }

  public Lowering lowering() {
    return lowering;
  }

  public Graph graph() {
    return graph;
  }

  public Inputs inputs() {
    return inputs;
  }

  /** The fields that have a rate, in order. */
  public List<String> evolving() {
    return dynamics.evolving();
  }

  /** A field's values, as its buffer holds them. */
  public Node field(String name) {
    return lowering.field(name).node();
  }

  public Node rate(String field) {
    return requireNonNull(rates.get(field));
  }

  /** Each field that conditions give values to, with the values of the present time put in. */
  public Map<String, Node> imposed() {
    return Collections.unmodifiableMap(imposed);
  }

  /** The evolving fields that a node depends on, in order. */
  public List<String> fieldsIn(Node node) {
    Set<Node> read = new HashSet<>(Graph.inOrder(List.of(node)));
    return evolving().stream().filter(field -> read.contains(field(field))).toList();
  }

  /** Whether any rate depends on the time. */
  public boolean readsTime() {
    return rates.values().stream().anyMatch(this::readsTime);
  }

  /** The terms of a node that are linear in some fields, with coefficients that never change. */
  Optional<Node> linearPart(Node node, Collection<String> fields) {
    return Optional.ofNullable(split(node, fields).linear());
  }

  /**
   * The fields in whose rate a second or higher derivative is not linear, and outweighs the linear
   * part. An implicit step is then as limited as an explicit one.
   */
  public List<String> nonlinearlyStiff() {
    return evolving().stream()
        .filter(
            field -> {
              Split split = split(unheldRate(field), evolving());
              return order(split.rest()) >= Math.max(2, order(split.linear()));
            })
        .toList();
  }

  /** The most derivatives that a node takes of an evolving field. */
  private int order(@Nullable Node root) {
    Map<Node, Integer> orders = new HashMap<>();
    evolving().forEach(field -> orders.put(field(field), 0));
    for (Node node : Graph.inOrder(Stream.ofNullable(root).toList())) {
      node.operands().stream()
          .filter(orders::containsKey)
          .mapToInt(orders::get)
          .max()
          .ifPresent(inner -> orders.put(node, inner + lowering.calculus.derivativesIn(node.op())));
    }
    return orders.getOrDefault(root, 0);
  }

  private Split split(Node node, Collection<String> fields) {
    Set<Node> unknowns = fields.stream().map(this::field).collect(Collectors.toSet());
    Set<Node> varying = new HashSet<>(evolving().stream().map(this::field).toList());
    if (readsTime(node)) {
      varying.add(inputs.time());
    }
    return Split.of(graph, node, unknowns, varying);
  }

  /** A field's rate with its fluxes, but as if nothing were fixed. */
  Node unheldRate(String field) {
    return requireNonNull(unheld.get(field));
  }

  /** Some terms of that, as they enter {@link #rate}. */
  Node held(String field, Node terms) {
    return new FixedValues(graph, inputs).hold(field, terms, unheld);
  }

  /** Where a field is fixed, or else where the solves of its rate give 0. */
  Optional<Node> maskOfRate(String field) {
    return solvesForAStar(unheldRate(field))
        ? new FixedValues(graph, inputs).maskOfSolves(field, unheld)
        : inputs.maskOf(field(field));
  }

  static boolean solvesForAStar(Node node) {
    return Graph.inOrder(List.of(node)).stream().anyMatch(Node::isStarSolve);
  }

  private boolean readsTime(Node node) {
    return inputs.slots().contains(Slot.TIME)
        && Graph.inOrder(List.of(node)).contains(inputs.time());
  }

  private void add(Dynamics.Condition condition, int number) {
    String field = condition.field();
    if (condition instanceof Dynamics.Inflow inflow) {
      Node areas = place(field, number);
      Node gain = graph.multiply(areas, lower(inflow.flux(), "flux", field));
      Node byVolume = graph.apply(lowering.calculus.diagonalStar(0, true), onlyOn(areas, gain));
      unheld.merge(field, byVolume, graph::add);
    } else if (condition instanceof Dynamics.Fixed fixed && fixed.values().isPresent()) {
      Node values = lower(fixed.values().get(), "fixed value", field);
      if (!fieldsIn(values).isEmpty()) {
        throw new IllegalArgumentException(
            ("Fixed values may read t and the fields that stay constant, but those of \"%s\" read"
                    + " \"%s\", which has a rate. To keep a field's first values, give none.")
                .formatted(field, fieldsIn(values).get(0)));
      }
      Node mask = place(field, number);
      Node others = graph.unless(mask, imposed.getOrDefault(field, field(field)));
      imposed.put(field, graph.add(onlyOn(mask, values), others));
    }
  }

  /**
   * Where rates solve for a star on the free simplices, a change of the fixed values reaches the
   * free ones too: it must leave the field's star there as it was.
   */
  private Node throughTheStar(String name, Node overwritten) {
    if (inputs.slots().contains(new Slot(Role.FIRST, name))) {
      throw new IllegalArgumentException(
          ("A rate solves for the star of the dual form \"%s\", so it can only keep its first"
                  + " values. To give others, write the equations for the primal form.")
              .formatted(name));
    }
    Form field = lowering.field(name);
    Space space = field.node().space();
    boolean solves =
        Graph.inOrder(List.copyOf(rates.values())).stream()
            .anyMatch(node -> node.isStarSolve() && node.space().equals(space));
    if (!field.isPrimalForm() || !solves) {
      return overwritten;
    }
    Calculus calculus = lowering.calculus;
    Form change = new Form(field.type(), graph.subtract(overwritten, field.node()));
    Node mask = inputs.mask(name, space).orElseThrow();
    Node spread =
        new FixedValues(graph, inputs)
            .withFixedResults(calculus.star(calculus.star(change)).node(), mask);
    int sign = Calculus.sign(field.degree() * (calculus.n - field.degree()));
    return graph.subtract(overwritten, graph.scale(sign, graph.unless(mask, spread)));
  }

  private Node lower(Expression expression, String what, String field) {
    String role = "the %s of \"%s\"".formatted(what, field);
    lowering.balance(field);
    return lowering.lowerAs(expression, lowering.field(field).type(), role);
  }

  private Node place(String field, int number) {
    return inputs.leaf(
        new Slot(Role.PLACE, field, number), ".place" + number, field(field).space());
  }

  /** x where the mask is not 0, and elsewhere 0 even if x is NaN. */
  private Node onlyOn(Node mask, Node x) {
    return graph.unless(graph.unless(mask, graph.constant(1, mask.space())), x);
  }
}
