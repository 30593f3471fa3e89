package io.kernelflux.dec;

import io.kernelflux.dec.internal.graph.Graph;
import io.kernelflux.dec.internal.graph.Lowering;
import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.graph.Op;
import io.kernelflux.dec.internal.graph.Split;
import io.kernelflux.dec.internal.graph.Value;
import io.kernelflux.dec.internal.graph.Value.Form;
import io.kernelflux.dec.internal.linear.Block;
import io.kernelflux.dec.internal.linear.Discretization;
import io.kernelflux.dec.internal.linear.Matrices;
import io.kernelflux.dec.internal.linear.Problem;
import io.kernelflux.dec.internal.linear.WeakForm;
import io.kernelflux.dec.internal.operators.Space;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** An {@link Equation} as nodes: its linear part, and those whose values make up its data. */
final class LoweredEquation {
  /** A sum of more terms is added up on the device, and comes to the host as one. */
  private static final int MOST_TERMS = 8;

  final Lowering lowering;
  final WeakForm form;

  private final Equation equation;
  private final int dimension;
  private final Form unknown;
  private final List<Node> terms = new ArrayList<>();
  private final List<Node> fixedValues = new ArrayList<>();
  private final List<Node> fixedUnknowns = new ArrayList<>();
  private final List<Node> fluxes = new ArrayList<>();
  private final List<Block.Inflow> inflows = new ArrayList<>();

  /** For each value, 1 more than the number of the condition that fixes it, or else 0. */
  private final double[] fixedBy;

  LoweredEquation(Equation equation, Map<String, FieldType> types, DecOptions options) {
    this.equation = equation;
    this.dimension = equation.mesh().dimension();
    Map<String, FieldType> all = new HashMap<>(types);
    all.put(equation.unknown(), equation.type());
    lowering = new Lowering(dimension, options, all);
    lowering.balance(equation.unknown());
    unknown = lowering.lower(Expression.field(equation.unknown()));
    fixedBy = new double[equation.type().length(equation.mesh())];

    Form difference = difference();
    Split split = split(difference.node());
    addTerms(split.rest());
    equation.fixed().forEach(this::addFixed);
    equation.fluxes().forEach(this::addFlux);
    if (split.linear() == null) {
      throw equation.fault("the unknown " + equation.unknown() + " drops out.");
    }
    Form linear = new Form(difference.type(), split.linear());
    form = new WeakForm(lowering, dimension, List.of(new Block(unknown, linear, fixedBy, inflows)));
  }

  /** The nodes whose values {@link #problem} needs. */
  List<Node> needs() {
    Stream<Node> data = Stream.of(terms, fixedValues, fixedUnknowns, fluxes).flatMap(List::stream);
    return Stream.concat(form.coefficients().stream(), data.map(Node::unscaled))
        .distinct()
        .toList();
  }

  Problem problem(Matrices matrices, Precision precision) {
    Discretization discretization = new Discretization(form, matrices);
    List<double[]> loads = new ArrayList<>();
    for (int i = 0; i < fluxes.size(); i++) {
      double[] areas = inflows.get(i).areas();
      double[] flux = matrices.multiple(fluxes.get(i));
      loads.add(
          IntStream.range(0, areas.length)
              .mapToDouble(v -> areas[v] == 0 ? 0 : areas[v] * flux[v])
              .toArray());
    }
    double[] fixed = new double[fixedBy.length];
    overwriteFixed(fixed, fixedUnknowns, matrices);
    double rounding = precision == Precision.DOUBLE ? 1e-11 : 1e-4;
    List<double[]> sources = terms.stream().map(matrices::multiple).toList();
    return new Problem(discretization, new Problem.Data(sources, rounding, fixed, loads));
  }

  Field field(Problem problem, double[] unknowns, Matrices matrices) {
    double[] values = problem.values(unknowns);
    overwriteFixed(values, fixedValues, matrices);
    return Field.fromDevice(equation.mesh(), equation.type(), values);
  }

  Map<String, Double> inflows(Problem problem, double[] unknowns) {
    Map<String, Double> byName = new LinkedHashMap<>();
    if (equation.type() != FieldType.PRIMAL0 || !problem.diffuses()) {
      return byName;
    }
    double[] totals = new double[equation.fixed().size() + 1];
    double[] reactions = problem.reactions(unknowns);
    for (int i = 0; i < fixedBy.length; i++) {
      totals[(int) fixedBy[i]] += reactions[i];
    }
    for (int i = 0; i < equation.fixed().size(); i++) {
      byName.merge(equation.fixed().get(i).name(), totals[i + 1], Double::sum);
    }
    for (int i = 0; i < fluxes.size(); i++) {
      byName.merge(
          equation.fluxes().get(i).facets().name(), problem.inflow(i, unknowns), Double::sum);
    }
    return byName;
  }

  /** The left side minus the right. */
  private Form difference() {
    List<Value> sides = lowering.asTerms(equation.sides(this::affineValue));
    List<FieldType> types =
        sides.stream()
            .filter(Form.class::isInstance)
            .map(side -> ((Form) side).type())
            .distinct()
            .toList();
    if (types.size() > 1) {
      throw equation.fault(
          "the left side is %s, but the right is %s.".formatted(types.get(0), types.get(1)));
    }
    if (types.isEmpty() || !Space.of(types.get(0), dimension).equals(unknown.node().space())) {
      throw equation.fault(
          "there must be an equation for each value of %s, which is %s, but the sides are %s."
              .formatted(
                  equation.unknown(), equation.type(), types.isEmpty() ? "numbers" : types.get(0)));
    }
    FieldType type = types.get(0);
    return new Form(
        type,
        lowering
            .graph()
            .subtract(lowering.nodeOf(sides.get(0), type), lowering.nodeOf(sides.get(1), type)));
  }

  /** Terms stay apart, so that what rounding leaves of those that cancel can be told. */
  private void addTerms(@Nullable Node sum) {
    if (sum == null) {
      return;
    }
    Node inner = sum.unscaled();
    if (inner.op() instanceof Op.Sum op
        && terms.size() + inner.operands().size() <= MOST_TERMS
        && isShallow(inner)) {
      for (int i = 0; i < inner.operands().size(); i++) {
        addTerms(
            lowering
                .graph()
                .scale(sum.scale() * op.coefficients().get(i), inner.operands().get(i)));
      }
    } else {
      terms.add(sum);
    }
  }

  private static boolean isShallow(Node sum) {
    return Graph.inOrder(List.of(sum)).stream().filter(node -> node.op() instanceof Op.Sum).count()
        <= 2 * MOST_TERMS;
  }

  private void addFixed(Equation.Fixed condition) {
    FieldType type = equation.type();
    Node values =
        lowering.lowerAs(condition.values(), type, "the fixed values of " + equation.unknown());
    fixedValues.add(values);
    fixedUnknowns.add(WeakForm.unknownsOf(lowering, dimension, new Form(type, values)));
    double[] mask = condition.mask().deviceValues();
    for (int i = 0; i < mask.length; i++) {
      fixedBy[i] = mask[i] != 0 ? fixedValues.size() : fixedBy[i];
    }
  }

  private void addFlux(Equation.Flux flux) {
    Value value = affineValue(flux.inward());
    Split split = split(lowering.nodeOf(flux.inward(), value, FieldType.PRIMAL0, "a flux"));
    inflows.add(new Block.Inflow(Conditions.areas(flux.facets()).deviceValues(), split.linear()));
    fluxes.add(split.rest() == null ? lowering.graph().constant(0, Space.VERTICES) : split.rest());
  }

  private void overwriteFixed(double[] values, List<Node> byCondition, Matrices matrices) {
    List<double[]> given = byCondition.stream().map(matrices::multiple).toList();
    for (int i = 0; i < fixedBy.length; i++) {
      if (fixedBy[i] != 0) {
        values[i] = given.get((int) fixedBy[i] - 1)[i];
      }
    }
  }

  private Value affineValue(Expression expression) {
    return lowering.affineValue(expression, unknown, equation.unknown());
  }

  private Split split(Node node) {
    return Split.of(lowering.graph(), node, Set.of(unknown.node()), Set.of());
  }
}
