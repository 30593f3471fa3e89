package io.kernelflux.cli.dec;

import io.kernelflux.dec.Expression;
import io.kernelflux.dec.FieldType;
import picocli.CommandLine.TypeConversionException;

/** The option {@code --unknown NAME:TYPE}. */
record Unknown(String name, FieldType type) {
  static final String HELP = "The unknown field. TYPE is as for --field.";

  static Unknown parse(String text) {
    String[] parts = text.split(":", 2);
    if (parts.length < 2 || !Expression.isName(parts[0].strip())) {
      throw new TypeConversionException("it needs a name, then ':', then a type, as in u:primal0");
    }
    try {
      return new Unknown(parts[0].strip(), FieldType.parse(parts[1]));
    } catch (IllegalArgumentException wrong) {
      throw new TypeConversionException(String.valueOf(wrong.getMessage()));
    }
  }

  /** Refuses a condition on another field. */
  void requireOwn(String option, Condition condition) {
    if (!condition.name().equals(name)) {
      throw new IllegalArgumentException(
          "%s names %s, but the unknown is %s.".formatted(option, condition.name(), name));
    }
  }
}
