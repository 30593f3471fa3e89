package io.kernelflux.cli.dec;

import io.kernelflux.dec.Expression;
import io.kernelflux.dec.ExpressionException;
import java.util.function.Function;
import picocli.CommandLine.TypeConversionException;

/** An option's {@code NAME=VALUE}. */
record Binding(String name, String value) {
  static Binding parse(String text) {
    String[] parts = text.split("=", 2);
    if (parts.length < 2 || parts[0].isBlank() || parts[1].isBlank()) {
      throw new TypeConversionException("it needs a name, then '=', then a value");
    }
    return new Binding(parts[0].strip(), parts[1]);
  }

  /** Parses the value and uses it, and says in any refusal which of the expressions is meant. */
  <T> T withExpression(String option, Function<Expression, T> use) {
    try {
      return use.apply(Expression.parse(value));
    } catch (ExpressionException wrong) {
      throw new IllegalArgumentException(option + " " + name + ": " + wrong.getMessage(), wrong);
    }
  }
}
