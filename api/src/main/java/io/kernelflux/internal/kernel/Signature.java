package io.kernelflux.internal.kernel;

import io.kernelflux.ElementType;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The head of a source's {@code KERNEL} function.
 *
 * @param listEnd the position of the parenthesis that closes the parameters
 * @param bodyStart the position after the brace that opens the body
 */
record Signature(String name, List<Parameter> parameters, int listEnd, int bodyStart) {
  private static final Pattern KEYWORD = Pattern.compile("\\bKERNEL\\b");
  private static final Pattern HEAD =
      Pattern.compile("KERNEL\\s+void\\s+(\\w+)\\s*\\(([^{};]*)\\)\\s*\\{");
  private static final String TYPE = "(int|long|float|double)";
  private static final Pattern PARAMETER =
      Pattern.compile(
          "(?:(IN|OUT|INOUT)\\s*\\(\\s*" + TYPE + "\\s*\\)\\s*|" + TYPE + "\\s+)(\\w+)");

  static Signature read(SourceText source) {
    String text = source.text();
    Matcher keyword = KEYWORD.matcher(text);
    if (!keyword.find()) {
      throw source.errorAt(text.indexOf('\n') + 1, "the source has no KERNEL function.");
    }
    Matcher head = HEAD.matcher(text).region(keyword.start(), text.length());
    if (!head.lookingAt()) {
      throw source.errorAt(keyword.start(), "expected \"KERNEL void name(parameters) {\".");
    }
    if (keyword.find()) {
      throw source.errorAt(keyword.start(), "a second KERNEL function. Give each its own source.");
    }
    return new Signature(head.group(1), parameters(source, head), head.end(2), head.end());
  }

  private static List<Parameter> parameters(SourceText source, Matcher head) {
    if (head.group(2).isBlank()) {
      return List.of();
    }
    List<Parameter> parameters = new ArrayList<>();
    int position = head.start(2);
    for (String declaration : head.group(2).split(",", -1)) {
      Matcher parts = PARAMETER.matcher(declaration.strip());
      if (!parts.matches()) {
        throw source.errorAt(
            position + declaration.length() - declaration.stripLeading().length(),
            "cannot read the parameter \""
                + declaration.strip()
                + "\". Write \"T name\", \"IN(T) name\", \"OUT(T) name\" or \"INOUT(T) name\","
                + " where T is int, long, float or double.");
      }
      boolean scalar = parts.group(1) == null;
      parameters.add(
          new Parameter(
              parts.group(4),
              type(parts.group(scalar ? 3 : 2)),
              scalar ? Parameter.Kind.SCALAR : Parameter.Kind.valueOf(parts.group(1))));
      position += declaration.length() + 1;
    }
    return List.copyOf(parameters);
  }

  private static ElementType<?> type(String name) {
    return switch (name) {
      case "int" -> ElementType.INT;
      case "long" -> ElementType.LONG;
      case "float" -> ElementType.FLOAT;
      default -> ElementType.DOUBLE;
    };
  }
}
