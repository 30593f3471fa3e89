package io.kernelflux.dec.internal.graph;

import static java.util.Objects.requireNonNull;

import io.kernelflux.dec.internal.graph.Inputs.Role;
import io.kernelflux.dec.internal.graph.Inputs.Slot;
import io.kernelflux.dec.internal.graph.Value.Form;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;

/**
 * The equations x = b + c L x of an implicit step, where L is the linear part of all the rates and
 * x is 0 wherever a field is fixed.
 *
 * <p>Gaussian elimination takes out each field whose equation has no derivative of that field. This
 * turns a wave's two fields, on which Krylov methods are slow, into one with a definite operator
 * such as 1 - c^2 laplacian. The fields that remain fall into groups, each a system of its own.
 */
public final class Elimination {
  /** Eliminating a field couples each that reads it with each that it reads. */
  private static final int MOST_NEW_COUPLINGS = 4;

  /** A remaining field's equation: its operator on the unknowns equals the reduced b. */
  public record Row(String field, Form unknown, Form operator, Optional<double[]> fixed) {}

  /**
   * How a field was eliminated.
   *
   * @param divide undoes its equation's operator on the field itself
   * @param others the terms of its equation in the fields that then remained
   * @param readers the terms of their equations in it
   */
  private record Pivot(
      String field, UnaryOperator<Node> divide, Optional<Node> others, Map<String, Node> readers) {}

  private final Evolution evolution;
  private final Graph graph;
  private final Function<Slot, double[]> values;
  private final List<Pivot> pivots = new ArrayList<>();

  /** The terms c L x of each field that remains. */
  private final Map<String, Node> rows = new LinkedHashMap<>();

  /** The values are those of the masks. */
  public Elimination(Evolution evolution, double c, Function<Slot, double[]> values) {
    this.evolution = evolution;
    this.graph = evolution.graph();
    this.values = values;
    evolution.inputs().slots().forEach(Elimination::refuseFirstValues);
    for (String field : evolution.evolving()) {
      Optional<Node> linear =
          evolution.linearPart(evolution.unheldRate(field), evolution.evolving());
      rows.put(field, graph.scale(c, linear.orElse(zero(field))));
    }
    // A mask or a solve inside another field's operator would cost that its symmetry.
    Comparator<String> harmlessFirst =
        Comparator.comparing((String field) -> ownMask(field).isPresent())
            .thenComparingInt(field -> Graph.cost(row(field)));
    evolution.evolving().stream().sorted(harmlessFirst).toList().forEach(this::tryToEliminate);
  }

  /** The equations that remain, in groups that do not read each other. */
  public List<List<Row>> systems() {
    List<Set<String>> groups = new ArrayList<>();
    for (String field : rows.keySet()) {
      Set<String> group = new HashSet<>(evolution.fieldsIn(row(field)));
      group.add(field);
      List<Set<String>> touched =
          groups.stream().filter(other -> !Collections.disjoint(other, group)).toList();
      touched.forEach(group::addAll);
      groups.removeAll(touched);
      groups.add(group);
    }
    return groups.stream()
        .map(group -> rows.keySet().stream().filter(group::contains).map(this::equation).toList())
        .toList();
  }

  /** From each field's b, the right-hand side that its system or {@link #complete} takes. */
  public Map<String, Node> reduce(Function<String, Node> b) {
    Map<String, Node> reduced = new LinkedHashMap<>();
    evolution.evolving().forEach(field -> reduced.put(field, b.apply(field)));
    for (Pivot pivot : pivots) {
      Node known = pivot.divide().apply(requireNonNull(reduced.get(pivot.field())));
      reduced.put(pivot.field(), known);
      Map<Node, Node> substitution = Map.of(evolution.field(pivot.field()), known);
      pivot
          .readers()
          .forEach(
              (reader, terms) ->
                  reduced.merge(
                      reader,
                      graph.replace(evolution.held(reader, terms), substitution),
                      graph::add));
    }
    return reduced;
  }

  /** Each field's x, given the systems' solutions and the other fields' reduced b. */
  public Map<String, Node> complete(Function<String, Node> given) {
    Map<String, Node> x = new LinkedHashMap<>();
    evolution.evolving().forEach(field -> x.put(field, given.apply(field)));
    for (int i = pivots.size() - 1; i >= 0; i--) {
      Pivot pivot = pivots.get(i);
      Map<Node, Node> substitution = new HashMap<>();
      x.forEach((field, solution) -> substitution.put(evolution.field(field), solution));
      pivot
          .others()
          .map(terms -> graph.replace(evolution.held(pivot.field(), terms), substitution))
          .ifPresent(terms -> x.merge(pivot.field(), pivot.divide().apply(terms), graph::add));
    }
    return x;
  }

  private void tryToEliminate(String field) {
    Node row = row(field);
    List<String> rest = rows.keySet().stream().filter(other -> !other.equals(field)).toList();
    Optional<Node> own = evolution.linearPart(row, List.of(field));
    Optional<Node> others = evolution.linearPart(row, rest);
    Map<String, Node> readers = new LinkedHashMap<>();
    for (String other : rest) {
      evolution
          .linearPart(row(other), List.of(field))
          .ifPresent(terms -> readers.put(other, terms));
    }
    int read = others.map(terms -> evolution.fieldsIn(terms).size()).orElse(0);
    if (!own.map(this::isEntryByEntry).orElse(true)
        || (ownMask(field).isPresent() && Evolution.solvesForAStar(row))
        || read * readers.size() > MOST_NEW_COUPLINGS) {
      return;
    }
    UnaryOperator<Node> divide = own.map(terms -> divisor(field, terms)).orElse(x -> x);
    pivots.add(new Pivot(field, divide, others, readers));
    rows.remove(field);
    Node solved = others.map(terms -> divide.apply(masked(field, terms))).orElse(zero(field));
    for (String reader : readers.keySet()) {
      Node substituted = graph.replace(row(reader), Map.of(evolution.field(field), solved));
      rows.put(reader, evolution.linearPart(substituted, rest).orElse(zero(reader)));
    }
  }

  /** Divides by 1 less the coefficient of some terms that read a field entry by entry. */
  private UnaryOperator<Node> divisor(String field, Node own) {
    Node leaf = evolution.field(field);
    if (own.unscaled().equals(leaf)) {
      return x -> graph.scale(1 / (1 - own.scale()), x);
    }
    Node one = graph.constant(1, leaf.space());
    Node pivot = graph.subtract(one, graph.replace(own, Map.of(leaf, one)));
    return x -> graph.compute(Op.Arithmetic.DIVIDE, x, pivot);
  }

  /** Some terms, and 0 where a field is fixed. Those that are 0 there anyway need no mask. */
  private Node masked(String field, Node terms) {
    Optional<Node> mask = ownMask(field);
    boolean isZeroThere =
        mask.isEmpty()
            || (isEntryByEntry(terms)
                && evolution.fieldsIn(terms).stream().allMatch(other -> covers(other, mask.get())));
    return isZeroThere ? terms : graph.unless(mask.get(), terms);
  }

  /** Whether a field is fixed wherever a mask is not 0. */
  private boolean covers(String field, Node mask) {
    double[] needed = valuesOf(mask);
    return fixed(field)
        .filter(own -> IntStream.range(0, own.length).allMatch(i -> own[i] != 0 || needed[i] == 0))
        .isPresent();
  }

  /** Whether no neighbour lies between the evolving fields and these terms. */
  private boolean isEntryByEntry(Node terms) {
    return Graph.inOrder(List.of(terms)).stream()
        .filter(node -> !node.operands().isEmpty() && !node.isEntryByEntry())
        .allMatch(node -> evolution.fieldsIn(node).isEmpty());
  }

  private Row equation(String field) {
    Form unknown = evolution.lowering().field(field);
    Form operator = new Form(unknown.type(), graph.subtract(unknown.node(), row(field)));
    return new Row(field, unknown, operator, fixed(field));
  }

  private Optional<double[]> fixed(String field) {
    return evolution.maskOfRate(field).map(this::valuesOf);
  }

  private double[] valuesOf(Node leaf) {
    return values.apply(evolution.inputs().slots().get(((Op.Input) leaf.op()).slot()));
  }

  private Optional<Node> ownMask(String field) {
    return evolution.inputs().maskOf(evolution.field(field));
  }

  private Node row(String field) {
    return requireNonNull(rows.get(field));
  }

  private Node zero(String field) {
    return graph.constant(0, evolution.field(field).space());
  }

  private static void refuseFirstValues(Slot slot) {
    if (slot.role() == Role.FIRST) {
      throw new IllegalArgumentException(
          ("The implicit integrator cannot fix the dual form \"%s\" while a rate solves for its"
                  + " star. Write the equations for the primal form.")
              .formatted(slot.field()));
    }
  }
}
