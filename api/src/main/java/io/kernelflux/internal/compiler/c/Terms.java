package io.kernelflux.internal.compiler.c;

import static java.util.Objects.requireNonNull;

import io.kernelflux.internal.compiler.tree.Expr;
import io.kernelflux.internal.compiler.tree.Expr.Apply;
import io.kernelflux.internal.compiler.tree.Expr.Call;
import io.kernelflux.internal.compiler.tree.Expr.Const;
import io.kernelflux.internal.compiler.tree.Expr.Read;
import io.kernelflux.internal.compiler.tree.Op;
import io.kernelflux.internal.compiler.tree.Type;
import io.kernelflux.internal.compiler.tree.Variable;
import io.kernelflux.internal.compiler.tree.Vectors;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Renders the expressions of one function, with Java's meaning. A checked access or division that
 * fails notes that in a lane's {@code kf_fault}, does nothing, and gives 0.
 */
final class Terms {
  /** The {@code kf_fault} in which the statement in hand notes a failure. */
  String fault = "kf_fault";

  private final Functions functions;
  private final Names names;
  private final boolean checked;
  private final Map<Variable, String> spaces;
  private final StringBuilder declarations;

  /**
   * @param spaces the address space of each of the function's array parameters
   * @param declarations gets the variables that the expressions need
   */
  Terms(Functions functions, Map<Variable, String> spaces, StringBuilder declarations) {
    this.functions = functions;
    this.names = functions.names;
    this.checked = functions.checked;
    this.spaces = spaces;
    this.declarations = declarations;
  }

  String of(Expr expression) {
    if (expression instanceof Const constant) {
      return names.of(constant);
    }
    if (expression instanceof Read read) {
      return names.of(read.variable());
    }
    if (expression instanceof Call call) {
      return ofCall(call);
    }
    Apply apply = (Apply) expression;
    return apply.op().isAccess() ? ofAccess(apply) : ofOperation(apply, names.of(apply.type()));
  }

  /** For a sum that cannot overflow. C's compilers reason better about those. */
  String withoutWrapping(Expr expression) {
    return expression instanceof Apply apply && wraps(apply)
        ? "(%s %s %s)"
            .formatted(
                withoutWrapping(apply.operand(0)),
                apply.op().spelling,
                withoutWrapping(apply.operand(1)))
        : of(expression);
  }

  private String ofOperation(Apply apply, String type) {
    Op op = apply.op();
    List<String> terms = new ArrayList<>();
    apply.operands().forEach(operand -> terms.add(of(operand)));
    String x = terms.get(0);
    String y = terms.get(terms.size() - 1);
    Type from = apply.operand(0).type();
    if (from == Type.BITS && op.form != Op.Form.BITWISE) {
      return call("KF_BITS_" + op.name(), terms);
    }
    if (wraps(apply)) {
      return "((%s) ((unsigned %1$s) %s %s %s))".formatted(type, x, op.spelling, y);
    }
    if (checked && apply.line() > 0 && apply.isDivisionThatMayFail()) {
      return call(
          op == Op.DIVIDE ? "kf_divide" : "kf_remainder",
          List.of(x, y, apply.line() + ", " + fault));
    }
    String count = "(" + y + " & " + (8 * from.bytes() - 1) + ")";
    return switch (op) {
      case SHIFT_LEFT -> "((%s) ((unsigned %1$s) %s << %s))".formatted(type, x, count);
      case SHIFT_UNSIGNED -> "((%s) ((unsigned %1$s) %s >> %s))".formatted(type, x, count);
      case SHIFT_RIGHT -> "(" + x + " >> " + count + ")";
      case NEGATE ->
          from.isReal() ? "(-" + x + ")" : "((%s) -(unsigned %1$s) %s)".formatted(type, x);
      case SPANS ->
          call("kf_spans", List.of(names.lengthOf(apply.array()), terms.get(1), terms.get(2), y));
      case NOT -> "(!" + x + ")";
      case SELECT -> "(" + x + " ? " + terms.get(1) + " : " + y + ")";
      case CAST ->
          from.isReal() && !apply.type().isReal()
              ? call("kf_to_" + type, terms)
              : "((" + type + ") " + x + ")";
      case REMAINDER -> from.isReal() ? call("fmod", terms) : "(" + x + " % " + y + ")";
      default ->
          op.arity == 0
              ? "(" + x + " " + op.spelling + " " + y + ")"
              : call(op.form == Op.Form.OF_REALS ? op.spelling : "kf_" + op.spelling, terms);
    };
  }

  private String ofAccess(Apply access) {
    Op op = access.op();
    boolean isChecked = checked && access.line() > 0;
    String index = isChecked ? names.fresh("at") : ofUncheckedIndex(access.operand(1));
    String element = names.of(access.array()) + "[" + index + "]";
    List<String> terms = new ArrayList<>(List.of("&" + element));
    access.operands().subList(2, access.operands().size()).forEach(value -> terms.add(of(value)));
    String plain =
        switch (op) {
          case LOAD -> element;
          case STORE -> "(void) (" + element + " = " + terms.get(1) + ")";
          case LOAD_BITS, STORE_BITS ->
              "KF_"
                  + op.name()
                  + "("
                  + spaceOf(access.array())
                  + ", "
                  + String.join(", ", terms)
                  + ")";
          default -> call("kf_" + op.spelling, terms);
        };
    if (!isChecked) {
      return plain;
    }
    declarations.append("  " + names.of(access.operand(1).type()) + " " + index + ";\n");
    int elements = op.form == Op.Form.BITS_ACCESS ? Vectors.WORDS : 1;
    return "(%s = %s, kf_within(%1$s, %s, %s, %s, %s) ? %s : (%s) 0)"
        .formatted(
            index,
            of(access.operand(1)),
            elements,
            names.lengthOf(access.array()),
            access.line(),
            fault,
            plain,
            names.of(access.type()));
  }

  /**
   * Adds a constant as a long. C's compilers then see that {@code x[i]} and {@code x[i + 1]} are
   * neighbours, also if {@code i} came from a sum that may wrap, and make a vector of them.
   */
  private String ofUncheckedIndex(Expr index) {
    return index instanceof Apply sum && sum.op() == Op.ADD && sum.operand(1) instanceof Const step
        ? "((%s) %s + %s)".formatted(names.of(Type.LONG), withoutWrapping(sum.operand(0)), of(step))
        : withoutWrapping(index);
  }

  private String ofCall(Call call) {
    List<String> terms = new ArrayList<>();
    List<String> arraySpaces = new ArrayList<>();
    for (Expr argument : call.operands()) {
      terms.add(of(argument));
      if (argument instanceof Read read && read.variable().isArray()) {
        arraySpaces.add(spaceOf(read.variable()));
        terms.addAll(checked ? List.of(names.lengthOf(read.variable())) : List.of());
      }
    }
    terms.addAll(checked ? List.of(fault) : List.of());
    return call(functions.instance(call.helper(), arraySpaces), terms);
  }

  private String spaceOf(Variable array) {
    return switch (array.storage) {
      case BUFFER -> "KF_GLOBAL";
      case SHARED -> "KF_LOCAL";
      case PRIVATE -> "KF_PRIVATE";
      default -> requireNonNull(spaces.get(array));
    };
  }

  private static boolean wraps(Apply apply) {
    return apply.type().isInteger()
        && (apply.op() == Op.ADD || apply.op() == Op.SUBTRACT || apply.op() == Op.MULTIPLY);
  }

  private static String call(String function, List<String> arguments) {
    return function + "(" + String.join(", ", arguments) + ")";
  }
}
