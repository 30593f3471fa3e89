package io.kernelflux.dec.internal.graph;

import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.internal.graph.Op.Arithmetic;
import io.kernelflux.dec.internal.graph.Value.Computed;
import io.kernelflux.dec.internal.graph.Value.Form;
import io.kernelflux.dec.internal.graph.Value.Scalar;
import io.kernelflux.dec.internal.operators.Space;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** Arithmetic entry by entry, on fields of one type and on numbers. */
final class Entrywise {
  private final Calculus calculus;
  private final Graph graph;

  Entrywise(Calculus calculus) {
    this.calculus = calculus;
    this.graph = calculus.graph;
  }

  static Scalar finite(double value) {
    if (!Double.isFinite(value)) {
      throw new Refusal("numbers must be finite, but this one is " + value + ".");
    }
    return new Scalar(value);
  }

  /** Applies an operator of the grammar. */
  Value operate(String operator, Value x, Value y) {
    Materials materials = new Materials(calculus);
    if (operator.equals("*") && materials.multiplies(x, y)) {
      return materials.product((Form) x, (Form) y);
    }
    if ((operator.equals("*") || operator.equals("/")) && materials.multiplies(y, x)) {
      return materials.product((Form) operate(operator, new Scalar(1), y), (Form) x);
    }
    String name = '"' + operator + '"';
    requireOneType(name, List.of(x, y));
    return switch (operator) {
      case "+" -> add(x, 1, y);
      case "-" -> add(x, -1, y);
      case "*" -> apply(Arithmetic.MULTIPLY, x, y);
      case "/" -> apply(Arithmetic.DIVIDE, x, y);
      case "^" -> apply(Arithmetic.POW, x, y);
      case ">" -> apply(Arithmetic.ABOVE, x, y);
      case "<" -> apply(Arithmetic.ABOVE, y, x);
      case ">=" -> apply(Arithmetic.AT_LEAST, x, y);
      case "<=" -> apply(Arithmetic.AT_LEAST, y, x);
      case "==" -> apply(Arithmetic.EQUAL, x, y);
      case "!=" -> apply(Arithmetic.UNEQUAL, x, y);
      default -> throw new AssertionError(operator);
    };
  }

  Value call(String name, Arithmetic op, List<Value> arguments) {
    requireOneType(name, arguments);
    return apply(op, arguments.toArray(Value[]::new));
  }

  /** A field's own node, or a number at every entry of a space. */
  Node nodeOf(Value value, Space space) {
    if (value instanceof Scalar number) {
      return graph.constant(number.value(), space);
    }
    return value instanceof Computed number
        ? graph.broadcast(number.node(), space)
        : ((Form) value).node();
  }

  private Value add(Value x, double sign, Value y) {
    return x instanceof Scalar a && y instanceof Scalar b
        ? finite(a.value() + sign * b.value())
        : onDevice(List.of(x, y), terms -> graph.sum(List.of(1.0, sign), terms));
  }

  private Value apply(Arithmetic op, Value... operands) {
    if (Stream.of(operands).allMatch(Scalar.class::isInstance)) {
      return finite(op.of(Stream.of(operands).mapToDouble(x -> ((Scalar) x).value()).toArray()));
    }
    return onDevice(
        List.of(operands),
        x ->
            switch (op) {
              case MULTIPLY -> multiply(x.get(0), x.get(1));
              case DIVIDE -> divide(x.get(0), x.get(1));
              case POW -> raise(x.get(0), x.get(1));
              default -> graph.compute(op, x.toArray(Node[]::new));
            });
  }

  /** The result has the type of the fields among the operands, or else is a number. */
  private Value onDevice(List<Value> operands, Function<List<Node>, Node> formula) {
    List<FieldType> types = typesOf(operands);
    Space space = types.isEmpty() ? Space.NUMBER : Space.of(types.get(0), calculus.n);
    Node result = formula.apply(operands.stream().map(each -> nodeOf(each, space)).toList());
    return types.isEmpty() ? new Computed(result) : calculus.result(types.get(0), result);
  }

  private Node multiply(Node x, Node y) {
    if (y.op() instanceof Op.Constant number) {
      return graph.scale(number.value(), x);
    }
    return x.op() instanceof Op.Constant number
        ? graph.scale(number.value(), y)
        : graph.multiply(x, y);
  }

  private Node divide(Node x, Node y) {
    return y.op() instanceof Op.Constant number && Double.isFinite(1 / number.value())
        ? graph.scale(1 / number.value(), x)
        : graph.compute(Arithmetic.DIVIDE, x, y);
  }

  /** The usual small powers are products, which are many times quicker. */
  private Node raise(Node x, Node y) {
    if (y.op() instanceof Op.Constant power && Set.of(1.0, 2.0, 3.0, 4.0).contains(power.value())) {
      Node product = x;
      for (int factors = 1; factors < power.value(); factors++) {
        product = graph.compute(Arithmetic.MULTIPLY, product, x);
      }
      return product;
    }
    return graph.compute(Arithmetic.POW, x, y);
  }

  private static void requireOneType(String name, List<Value> operands) {
    List<FieldType> types = typesOf(operands);
    if (types.size() > 1) {
      String hint = name.contains("*") ? " Did you mean wedge?" : "";
      if (types.containsAll(List.of(FieldType.DUAL0, FieldType.PRIMAL0))) {
        hint =
            " A conductivity by cell goes inside, as in codiff(k*d(u)). toprimal(k) moves k to the vertices, and todual(u) moves u to the cells.";
      }
      if (name.contains("*") && types.containsAll(List.of(FieldType.PRIMAL0, FieldType.PRIMAL1))) {
        hint += " For a conductivity, write todual(c)*d(u).";
      }
      throw new Refusal(
          "%s acts entry by entry on fields of one type, but has %s and %s.%s"
              .formatted(name, types.get(0), types.get(1), hint));
    }
  }

  private static List<FieldType> typesOf(List<Value> values) {
    return values.stream()
        .filter(Form.class::isInstance)
        .map(form -> ((Form) form).type())
        .distinct()
        .toList();
  }
}
