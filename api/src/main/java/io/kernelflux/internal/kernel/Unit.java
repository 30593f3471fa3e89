package io.kernelflux.internal.kernel;

import io.kernelflux.ElementType;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A kernel as a native function of a <em>virtual</em> group, which generated entry points call. Its
 * helpers and macros are kept to itself, so that the phases of a loop can share one source.
 */
final class Unit {
  private static final Pattern SHARED =
      Pattern.compile("\\bSHARED\\s*\\(\\s*(\\w+)\\s*,\\s*(\\w+)\\s*,([^;]*)\\)");
  private static final Pattern HELPER = Pattern.compile("\\bFUNCTION\\s+\\w+\\s+(\\w+)\\s*\\(");
  private static final Pattern UNSIGNED_IN_C =
      Pattern.compile("\\b0[xX][89a-fA-F]\\p{XDigit}{7}\\b");
  private static final Pattern MACRO = Pattern.compile("#\\s*define\\s+(\\w+)");

  private final KernelDefinition kernel;
  private final String prefix;
  private final StringBuilder sharedFields = new StringBuilder();
  private final String text;

  Unit(KernelDefinition kernel, int number) {
    this.kernel = kernel;
    this.prefix = "kf" + number + "_";
    this.text = scoped(asFunction());
  }

  KernelDefinition kernel() {
    return kernel;
  }

  String text() {
    return text;
  }

  /** A name of this unit's own. */
  String name(String suffix) {
    return prefix + suffix;
  }

  boolean hasSharedMemory() {
    return !sharedFields.isEmpty();
  }

  /** The user's parameters and, for an index kernel, the number of indices. */
  List<Parameter> parameters() {
    List<Parameter> parameters = new ArrayList<>();
    for (Parameter declared : kernel.parameters()) {
      parameters.add(new Parameter(name(declared.name()), declared.type(), declared.kind()));
    }
    if (kernel.isIndexed()) {
      parameters.add(new Parameter(name("kf_indices"), ElementType.INT, Parameter.Kind.SCALAR));
    }
    return parameters;
  }

  /** The statement that runs one virtual group. The arguments are expressions. */
  String call(String group, String groups, String iteration, String control, String shared) {
    List<String> arguments = new ArrayList<>();
    String first = "(" + group + " * " + kernel.lanes() + " + kf_part)";
    arguments.addAll(kernel.isIndexed() ? List.of(first + " + LANE") : List.of(group, groups));
    arguments.addAll(List.of(iteration, control));
    if (hasSharedMemory()) {
      arguments.add(shared);
    }
    kernel.parameters().forEach(parameter -> arguments.add(name(parameter.name())));
    String call = name("kf_body") + "(" + String.join(", ", arguments) + ");";
    // With all of its lanes a group has one part, and the compiler drops the loop.
    return kernel.isIndexed()
        ? "for (int kf_part = 0; kf_part < %s; kf_part += LANES) if (LANE < %s - %s) %s"
            .formatted(kernel.lanes(), name("kf_indices"), first, call)
        : call;
  }

  /**
   * OpenCL allows group memory only in an entry point, so it moves to a struct that is passed in.
   */
  private String asFunction() {
    Signature signature = kernel.signature();
    String source = kernel.source().text();
    String before = source.substring(0, signature.start());
    String rest = source.substring(signature.listStart());
    if (kernel.isIndexed()) {
      before = asJavaReadsIt(before);
      rest = asJavaReadsIt(rest);
    }
    rest = SHARED.matcher(rest).replaceAll(this::hoist);
    List<String> hidden = new ArrayList<>();
    hidden.add(kernel.isIndexed() ? "int kf_index" : "int kf_group, int kf_groups");
    hidden.add("int kf_iteration, INOUT(int) kf_control");
    String struct = "";
    if (hasSharedMemory()) {
      struct = "typedef struct { " + sharedFields + "} " + name("kf_shared") + "; ";
      hidden.add("KF_LOCAL " + name("kf_shared") + "* kf_shared");
    }
    return before
        + struct
        + "KF_BODY void "
        + name("kf_body")
        + "("
        + SourceText.lineBreaks(source, signature.start(), signature.listStart())
        + String.join(", ", hidden)
        + (signature.parameters().isEmpty() ? "" : ", ")
        + rest;
  }

  /** An index kernel must mean the same on every device, so where C differs, Java's way holds. */
  private static String asJavaReadsIt(String code) {
    return ReservedNames.renameKeywords(UNSIGNED_IN_C.matcher(code).replaceAll("((int) $0)"));
  }

  private String hoist(MatchResult shared) {
    String type = shared.group(1);
    String name = shared.group(2);
    String length = shared.group(3).replace('\n', ' ');
    sharedFields.append("KF_ALIGNED " + type + " " + name + "[" + length + "]; ");
    String lineBreaks = SourceText.lineBreaks(shared.group(), 0, shared.group().length());
    return "KF_LOCAL " + type + "* " + name + " = kf_shared->" + name + lineBreaks;
  }

  private String scoped(String function) {
    StringBuilder scope =
        new StringBuilder(
            "#undef LANES\n#define LANES (%1$s < KF_LANE_LIMIT ? %1$s : KF_LANE_LIMIT)\n"
                .formatted(kernel.lanes()));
    kernel.types().forEach((name, type) -> scope.append("#define " + name + " " + type + "\n"));
    kernel
        .constants()
        .forEach((name, value) -> scope.append("#define " + name + " (" + literal(value) + ")\n"));
    Set<String> helpers = new LinkedHashSet<>();
    HELPER.matcher(function).results().forEach(helper -> helpers.add(helper.group(1)));
    helpers.forEach(
        name ->
            scope.append("#undef " + name + "\n#define " + name + " " + name("f_" + name) + "\n"));
    scope.append(function).append("#line 1 \"generated\"\n");
    Set<String> defined = new LinkedHashSet<>();
    for (Matcher macro = MACRO.matcher(scope); macro.find(); ) {
      defined.add(macro.group(1));
    }
    defined.remove("LANES");
    defined.forEach(name -> scope.append("#undef " + name + "\n"));
    return scope.toString();
  }

  private static String literal(Number value) {
    if (value instanceof Long bits) {
      return "0x" + Long.toHexString(bits) + "L";
    }
    if (value instanceof Integer bits && bits == Integer.MIN_VALUE) {
      return "-2147483647 - 1";
    }
    return value instanceof Float ? value + "f" : value.toString();
  }
}
