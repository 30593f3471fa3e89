package io.kernelflux.dec.internal.graph;

import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Expression;
import io.kernelflux.dec.ExpressionException;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.internal.graph.Functions.Definition;
import io.kernelflux.dec.internal.graph.Parser.Term;
import io.kernelflux.dec.internal.graph.Value.Form;
import io.kernelflux.dec.internal.graph.Value.Scalar;
import io.kernelflux.dec.internal.operators.FaceSum;
import io.kernelflux.dec.internal.operators.Factor;
import io.kernelflux.dec.internal.operators.Space;
import io.kernelflux.dec.internal.operators.Stencil;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Checks the types of expressions and turns them into nodes of one graph. It needs no mesh. */
public final class Lowering {
  private final Graph graph = new Graph();
  final Calculus calculus;
  private final Entrywise entrywise;
  private final Functions functions;
  private final Map<String, FieldType> fields;
  private final Inputs inputs;
  private final Directions directions;
  private @Nullable Node balanced;

  public Lowering(int dimension, DecOptions options, Map<String, FieldType> fields) {
    if (dimension < 1 || dimension > 3) {
      throw new IllegalArgumentException("A mesh has dimension 1, 2 or 3, not " + dimension + ".");
    }
    this.calculus = new Calculus(graph, dimension, options);
    this.inputs = new Inputs(graph);
    Transfers transfers = new Transfers(calculus);
    this.directions = new Directions(graph, transfers);
    Advection advection = new Advection(calculus, transfers, inputs, directions);
    this.entrywise = new Entrywise(calculus);
    this.functions = new Functions(calculus, entrywise, transfers, advection);
    this.fields = fields;
  }

  public Graph graph() {
    return graph;
  }

  /** What the expressions so far have read. */
  public Inputs inputs() {
    return inputs;
  }

  /** An expression whose value is a field. */
  public Form lower(Expression expression) {
    if (value(expression) instanceof Form form) {
      return form;
    }
    throw notAField(expression);
  }

  public static ExpressionException notAField(Expression expression) {
    return new ExpressionException(
        "it is a plain number, which has no degree. Use a field in it, as in 0*u + 1.",
        expression.toString(),
        0);
  }

  /**
   * An expression of some type, or a number at each of that type's entries.
   *
   * @param role what it is, for an error, such as {@code the rate of "u"}
   */
  public Node lowerAs(Expression expression, FieldType type, String role) {
    return nodeOf(expression, value(expression), type, role);
  }

  /** The same, for an expression whose value is known. */
  public Node nodeOf(Expression expression, Value value, FieldType type, String role) {
    if (value instanceof Form form && form.type() != type) {
      throw new ExpressionException(
          "it is %s, but as %s it must be %s.".formatted(form, role, type),
          expression.toString(),
          0);
    }
    return directions.fillIn(nodeOf(value, type));
  }

  /** A field's node, or a number at each entry of a type. */
  public Node nodeOf(Value value, FieldType type) {
    return entrywise.nodeOf(value, Space.of(type, calculus.n));
  }

  /** A field's node, or for a number one with a single entry. */
  public Node nodeOf(Value value) {
    return entrywise.nodeOf(value, Space.NUMBER);
  }

  /**
   * The value of an expression that must be linear in a field, but for terms that do not read it.
   * The first term that is not is an error.
   */
  public Value affineValue(Expression expression, Form unknown, String name) {
    Set<Node> leaf = Set.of(unknown.node());
    Predicate<Value> isAffine =
        value -> Split.of(graph, nodeOf(value), leaf, Set.of()).isAffineIn(unknown.node());
    Value value = value(expression);
    return isAffine.test(value)
        ? value
        : value(
            expression,
            (term, part) -> {
              if (!isAffine.test(part)) {
                throw new Refusal(notLinear(term.text(), name));
              }
            });
  }

  private static String notLinear(String operation, String unknown) {
    return operation.equals("poisson")
        ? "poisson cannot take the unknown %s. Apply laplacian to both sides.".formatted(unknown)
        : "it is not linear in %s, because of this \"%s\".".formatted(unknown, operation);
  }

  /** The star of primal k-forms. */
  public Factor star(int k) {
    return calculus.primalStar(k);
  }

  /** The inverse of that, with no sign. */
  public Node inverseStar(int k, Node x) {
    return calculus.inverseStar(k, x);
  }

  public Value value(Expression expression) {
    return value(expression, (term, value) -> {});
  }

  /** The inspector may refuse a term's value. */
  private Value value(Expression expression, BiConsumer<Term, Value> inspector) {
    List<Value> stack = new ArrayList<>();
    for (Term term : Parser.parse(expression.toString())) {
      List<Value> operands = stack.subList(stack.size() - term.arity(), stack.size());
      try {
        Value value = value(term, List.copyOf(operands));
        inspector.accept(term, value);
        operands.clear();
        stack.add(value);
      } catch (Refusal refusal) {
        throw new ExpressionException(
            String.valueOf(refusal.getMessage()), expression.toString(), term.position());
      }
    }
    return stack.get(0);
  }

  private Value value(Term term, List<Value> operands) {
    return switch (term.kind()) {
      case NUMBER -> Entrywise.finite(Double.parseDouble(term.text()));
      case FIELD -> named(term.text());
      case FUNCTION -> call(term.text(), operands);
      case OPERATOR ->
          operands.size() == 1
              ? entrywise.operate("*", new Scalar(-1), operands.get(0))
              : operate(term.text(), operands);
    };
  }

  private Value operate(String operator, List<Value> operands) {
    List<Value> alike =
        switch (operator) {
          case "+", "-" -> asTerms(operands);
          case "*", "/" -> asFactors(operands);
          default -> operands;
        };
    return entrywise.operate(operator, alike.get(0), alike.get(1));
  }

  /**
   * Says that the expressions from now on state the balance of a field. In that of a primal 0-form,
   * sources and coefficients may be given by vertex or by cell.
   */
  public void balance(String name) {
    Form field = field(name);
    balanced = field.type() == FieldType.PRIMAL0 ? field.node() : null;
  }

  /** Values that are to be added, with any source by cell moved to the vertices. */
  public List<Value> asTerms(List<Value> terms) {
    return balanced != null && terms.stream().anyMatch(term -> has(term, FieldType.PRIMAL0))
        ? moved(terms, FieldType.DUAL0, "toprimal")
        : terms;
  }

  /**
   * Values that are to be multiplied. A capacity moves to the vertices, and a gradient's
   * coefficient to the cells. What an operator has made stays: k laplacian(u) would not conserve
   * heat, and a coefficient that moved twice would blur its jumps.
   */
  private List<Value> asFactors(List<Value> factors) {
    if (balanced == null || factors.stream().noneMatch(this::isPlainAtVertices)) {
      return factors;
    }
    return factors.stream().anyMatch(this::isGradientOfBalanced)
        ? moved(factors, FieldType.PRIMAL0, "todual")
        : asTerms(factors);
  }

  private boolean isPlainAtVertices(Value value) {
    return has(value, FieldType.PRIMAL0)
        && Graph.inOrder(List.of(nodeOf(value))).stream()
            .noneMatch(node -> node.op() instanceof Op.Apply);
  }

  private boolean isGradientOfBalanced(Value value) {
    Node node = nodeOf(value).unscaled();
    return node.op().equals(new Op.Apply(Stencil.of(FaceSum.derivative(1, calculus.n))))
        && Graph.inOrder(List.of(node)).contains(balanced);
  }

  private List<Value> moved(List<Value> values, FieldType from, String function) {
    return values.stream()
        .map(value -> has(value, from) ? call(function, List.of(value)) : value)
        .toList();
  }

  private static boolean has(Value value, FieldType type) {
    return value instanceof Form form && form.type() == type;
  }

  /** A field hides a built-in name. */
  private Value named(String name) {
    if (name.equals("t") && inputs.evolve() && !fields.containsKey(name)) {
      return new Value.Computed(inputs.time());
    }
    return name.equals("pi") && !fields.containsKey(name) ? new Scalar(Math.PI) : field(name);
  }

  Form field(String name) {
    FieldType type = fields.get(name);
    if (type == null) {
      String known =
          fields.isEmpty()
              ? "No field was given"
              : "The fields are " + new TreeSet<>(fields.keySet());
      String hint =
          name.equals("t") ? " It is the time only in a simulation's rates and conditions." : "";
      throw new Refusal("there is no field \"" + name + "\". " + known + "." + hint);
    }
    if (type.degree() > calculus.n) {
      throw new Refusal(
          "\"%s\" is %s, which a mesh of dimension %d lacks.".formatted(name, type, calculus.n));
    }
    Inputs.Slot slot = new Inputs.Slot(Inputs.Role.FIELD, name);
    return new Form(type, inputs.leaf(slot, "", Space.of(type, calculus.n)));
  }

  private Value call(String name, List<Value> arguments) {
    Definition function = functions.find(name);
    if (function == null) {
      throw new Refusal(
          "there is no function \"%s\". The functions are %s.".formatted(name, functions.names()));
    }
    if (arguments.size() < function.fewest() || arguments.size() > function.most()) {
      String count = function.fewest() < function.most() ? function.fewest() + " to " : "";
      count += function.most() + (function.most() == 1 ? " argument" : " arguments");
      throw new Refusal("%s takes %s, but has %d.".formatted(name, count, arguments.size()));
    }
    try {
      return function.body().apply(arguments);
    } catch (Undefined e) {
      throw new Refusal(
          "%s is not defined for %s on a mesh of dimension %d. There it takes %s."
              .formatted(
                  name, listed(arguments), calculus.n, accepted(function, arguments.size())));
    }
  }

  /** Tries the function on every list of types, which is done only to word an error. */
  private String accepted(Definition function, int arity) {
    List<Form> forms =
        Arrays.stream(FieldType.values())
            .filter(type -> type.degree() <= calculus.n)
            .map(type -> new Form(type, graph.constant(0, Space.of(type, calculus.n))))
            .toList();
    List<String> accepted = new ArrayList<>();
    for (int number = 0; number < Math.pow(forms.size(), arity); number++) {
      List<Value> arguments = new ArrayList<>();
      for (int digits = number; arguments.size() < arity; digits /= forms.size()) {
        arguments.add(0, forms.get(digits % forms.size()));
      }
      if (takes(function, arguments)) {
        accepted.add(listed(arguments));
      }
    }
    return accepted.isEmpty() ? "nothing" : String.join(", ", accepted);
  }

  private static boolean takes(Definition function, List<Value> arguments) {
    try {
      Value unused = function.body().apply(arguments);
      return true;
    } catch (Undefined e) {
      return false;
    }
  }

  private static String listed(List<Value> values) {
    String types = values.stream().map(Value::toString).collect(Collectors.joining(", "));
    return values.size() == 1 ? types : "(" + types + ")";
  }
}
