package io.kernelflux.internal.kernel;

import io.kernelflux.ElementType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The head of a source's {@code KERNEL} function.
 *
 * @param start the position of the word {@code KERNEL}
 * @param listStart the position after the parenthesis that opens the parameters
 * @param indexed whether it is an index kernel rather than a group kernel
 * @param unsetType a parameter's type that stands for nothing yet, if there is one. The parameters
 *     are then incomplete.
 */
record Signature(
    String name,
    List<Parameter> parameters,
    int start,
    int listStart,
    boolean indexed,
    @Nullable String unsetType) {
  static final Pattern TYPE_NAME = Pattern.compile("[A-Z][A-Z0-9_]*");

  private static final Pattern KEYWORD = Pattern.compile("\\bKERNEL\\b");
  private static final Pattern HEAD =
      Pattern.compile("KERNEL\\s+void\\s+(\\w+)\\s*\\(([^{};]*)\\)\\s*\\{");
  private static final String TYPE = "(int|long|float|double|" + TYPE_NAME + ")";
  private static final Pattern PARAMETER =
      Pattern.compile(
          "(?:(IN|OUT|INOUT)\\s*\\(\\s*" + TYPE + "\\s*\\)\\s*|" + TYPE + "\\s+)(\\w+)");
  private static final Pattern INDEX = Pattern.compile("\\bINDEX\\b");
  private static final Pattern GROUP_WORD =
      Pattern.compile("\\b(?:GROUPS?|LANES?|SHARED|BARRIER)\\b|#(?!line 1 \"|pragma)");

  static Signature read(SourceText source, Map<String, ElementType<?>> types) {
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
    boolean indexed = INDEX.matcher(text).find();
    if (indexed) {
      requirePortable(source);
    }
    List<Parameter> parameters = new ArrayList<>();
    String unsetType = null;
    for (MatchResult parts : declarations(source, head)) {
      boolean scalar = parts.group(1) == null;
      String typeName = parts.group(scalar ? 3 : 2);
      ElementType<?> type = type(typeName, types);
      if (type == null) {
        unsetType = typeName;
      } else {
        Parameter.Kind kind =
            scalar ? Parameter.Kind.SCALAR : Parameter.Kind.valueOf(parts.group(1));
        parameters.add(new Parameter(parts.group(4), type, kind));
      }
    }
    return new Signature(
        head.group(1), List.copyOf(parameters), head.start(), head.start(2), indexed, unsetType);
  }

  /** What would work on only some devices is refused on all. */
  private static void requirePortable(SourceText source) {
    Matcher word = GROUP_WORD.matcher(source.text());
    if (word.find()) {
      String what = word.group().equals("#") ? "The preprocessor" : word.group();
      throw source.errorAt(word.start(), what + " is for group kernels, but this one uses INDEX.");
    }
    ReadOnlyCheck.run(source);
  }

  private static List<MatchResult> declarations(SourceText source, Matcher head) {
    if (head.group(2).isBlank()) {
      return List.of();
    }
    List<MatchResult> declarations = new ArrayList<>();
    int position = head.start(2);
    for (String declaration : head.group(2).split(",", -1)) {
      Matcher parts = PARAMETER.matcher(declaration.strip());
      if (!parts.matches()) {
        throw source.errorAt(
            position + declaration.length() - declaration.stripLeading().length(),
            "cannot read the parameter \""
                + declaration.strip()
                + "\". Write \"T name\", \"IN(T) name\", \"OUT(T) name\" or \"INOUT(T) name\","
                + " where T is int, long, float, double, REAL or a name for withType.");
      }
      declarations.add(parts);
      position += declaration.length() + 1;
    }
    return declarations;
  }

  private static @Nullable ElementType<?> type(String name, Map<String, ElementType<?>> types) {
    return switch (name) {
      case "int" -> ElementType.INT;
      case "long" -> ElementType.LONG;
      case "float" -> ElementType.FLOAT;
      case "double" -> ElementType.DOUBLE;
      default -> types.get(name);
    };
  }
}
