package io.kernelflux.cli.dec;

import io.kernelflux.dec.Expression;
import io.kernelflux.dec.FieldType;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The option {@code --unknown NAME:TYPE}. */
final class Unknown {
  @Option(
      names = "--unknown",
      paramLabel = "NAME:TYPE",
      required = true,
      description = "The unknown field. TYPE is as for --field.")
  private Declared declared = new Declared("u", FieldType.PRIMAL0);

  record Declared(String name, FieldType type) {
    static Declared parse(String text) {
      String[] parts = text.split(":", 2);
      if (parts.length < 2 || !Expression.isName(parts[0].strip())) {
        throw new TypeConversionException(
            "it needs a name, then ':', then a type, as in u:primal0");
      }
      try {
        return new Declared(parts[0].strip(), FieldType.parse(parts[1]));
      } catch (IllegalArgumentException wrong) {
        throw new TypeConversionException(String.valueOf(wrong.getMessage()));
      }
    }
  }

  String name() {
    return declared.name();
  }

  FieldType type() {
    return declared.type();
  }

  /** Refuses a condition on another field. */
  void requireOwn(String option, Condition condition) {
    if (!condition.name().equals(name())) {
      throw new IllegalArgumentException(
          "%s names %s, but the unknown is %s.".formatted(option, condition.name(), name()));
    }
  }
}
