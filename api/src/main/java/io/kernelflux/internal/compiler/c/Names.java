package io.kernelflux.internal.compiler.c;

import io.kernelflux.internal.compiler.tree.Expr.Const;
import io.kernelflux.internal.compiler.tree.Type;
import io.kernelflux.internal.compiler.tree.Variable;
import io.kernelflux.internal.compiler.tree.Variable.Storage;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;

/** How types, constants and one kernel's variables are spelled in C. */
final class Names {
  private final String prefix;
  private final Map<Variable, String> variables = new HashMap<>();
  private int made;
  private boolean usesDouble;

  /** The prefix keeps the functions of a loop's phases apart. */
  Names(String prefix) {
    this.prefix = prefix;
  }

  /** A new name. Its number keeps it from any word that a compiler has taken. */
  String fresh(String hint) {
    StringBuilder name = new StringBuilder(prefix).append(made++).append('_');
    hint.chars()
        .limit(40)
        .forEach(c -> name.append(c < 128 && Character.isLetterOrDigit(c) ? (char) c : '_'));
    return name.toString();
  }

  String field(Variable variable) {
    return variables.computeIfAbsent(variable, absent -> fresh(variable.name));
  }

  String of(Variable variable) {
    if (variable.storage == Storage.GIVEN) {
      return "kf_" + variable.name.toLowerCase(Locale.ROOT);
    }
    return variable.storage == Storage.SHARED ? "kf_shared->" + field(variable) : field(variable);
  }

  String lengthOf(Variable array) {
    return array.length > 0 ? String.valueOf(array.length) : field(array) + "_length";
  }

  String of(Type type) {
    usesDouble |= type == Type.DOUBLE;
    return type == Type.BITS ? "kf_bits" : type == Type.BYTE ? "kf_byte" : type.toString();
  }

  String of(Const constant) {
    String cast = "(" + of(constant.type()) + ") ";
    double real = constant.value().doubleValue();
    if (constant.type().isReal() && !Double.isFinite(real)) {
      return "("
          + cast
          + (Double.isNaN(real) ? "KF_NAN" : real > 0 ? "KF_INFINITY" : "-KF_INFINITY")
          + ")";
    }
    long value = constant.asLong();
    String text =
        switch (constant.type()) {
          case BOOLEAN -> String.valueOf(value != 0);
          case FLOAT -> constant.value().floatValue() + "f";
          case DOUBLE -> String.valueOf(real);
          case INT -> value == Integer.MIN_VALUE ? "-2147483647 - 1" : String.valueOf(value);
          default ->
              cast
                  + (value == (int) value ? String.valueOf(value) : "0x" + Long.toHexString(value));
        };
    return text.startsWith("-") || text.startsWith("(") ? "(" + text + ")" : text;
  }

  boolean usesDouble() {
    return usesDouble;
  }
}
