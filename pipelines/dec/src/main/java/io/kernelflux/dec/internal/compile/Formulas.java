package io.kernelflux.dec.internal.compile;

import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.graph.Op;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Says in an explanation what a kernel computes. None of this text is compiled. */
final class Formulas {
  private static final int MAX_LENGTH = 300;

  private final Map<Node, String> names = new HashMap<>();

  /** From now on the node goes by this name, unless it has one. */
  void name(Node node, String name) {
    names.putIfAbsent(node, name);
  }

  /** The node's name, if it has one, or else its definition. */
  String of(Node node) {
    String name = names.get(node);
    return name == null ? definition(node) : name;
  }

  String definition(Node node) {
    String text = spelledOut(node);
    return text.length() > MAX_LENGTH ? text.substring(0, MAX_LENGTH) + "..." : text;
  }

  private String spelledOut(Node node) {
    Op op = node.op();
    List<Node> operands = node.operands();
    if (op instanceof Op.Input input) {
      return input.label();
    } else if (op instanceof Op.Broadcast) {
      return factor(node.operand());
    } else if (op instanceof Op.Reduce reduce) {
      return reduce.name().toLowerCase(Locale.ROOT) + "(" + of(node.operand()) + ")";
    } else if (op instanceof Op.Parameter parameter) {
      return parameter.label();
    } else if (op instanceof Op.Constant constant) {
      return number(constant.value());
    } else if (op instanceof Op.Sum sum) {
      return sum(sum.coefficients(), operands);
    } else if (op instanceof Op.Apply apply) {
      return apply.stencil().label() + "(" + of(node.operand()) + ")";
    } else if (op instanceof Op.Solve solve) {
      return "solve(" + solve.matrix().label() + ", " + of(node.operand()) + ")";
    } else if (op instanceof Op.Arithmetic arithmetic) {
      return arithmetic(arithmetic, operands);
    }
    return of(node.operand());
  }

  private String arithmetic(Op.Arithmetic op, List<Node> operands) {
    return switch (op) {
      case MULTIPLY -> factor(operands.get(0)) + "*" + factor(operands.get(1));
      case DIVIDE -> factor(operands.get(0)) + "/(" + of(operands.get(1)) + ")";
      default ->
          op.name().toLowerCase(Locale.ROOT)
              + "("
              + String.join(", ", operands.stream().map(this::of).toList())
              + ")";
    };
  }

  private String sum(List<Double> coefficients, List<Node> terms) {
    StringBuilder text = new StringBuilder();
    for (int i = 0; i < terms.size(); i++) {
      double coefficient = coefficients.get(i);
      text.append(coefficient < 0 ? (i == 0 ? "-" : " - ") : (i == 0 ? "" : " + "));
      text.append(Math.abs(coefficient) == 1 ? "" : number(Math.abs(coefficient)) + "*");
      text.append(factor(terms.get(i)));
    }
    return text.toString();
  }

  private String factor(Node node) {
    boolean isSum = node.op() instanceof Op.Sum && !names.containsKey(node);
    return isSum ? "(" + of(node) + ")" : of(node);
  }

  private static String number(double value) {
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    BigDecimal rounded = BigDecimal.valueOf(value).round(new MathContext(6)).stripTrailingZeros();
    return Math.abs(rounded.scale()) < 7 ? rounded.toPlainString() : rounded.toString();
  }
}
