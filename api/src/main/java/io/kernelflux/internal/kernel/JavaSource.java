package io.kernelflux.internal.kernel;

import io.kernelflux.ElementType;
import io.kernelflux.internal.spi.IndexSource;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;

/** An index kernel rewritten as Java, token by token and with every line where it was. */
record JavaSource(String classBody, SourceText original) implements IndexSource {
  private static final String HIDDEN = "int INDEX, int ITERATION, int[] kf_control";

  static JavaSource of(KernelDefinition kernel) {
    Signature signature = kernel.signature();
    String text = kernel.source().text();
    String renamed =
        text.substring(0, signature.start())
            + "FUNCTION void kf_body("
            + SourceText.lineBreaks(text, signature.start(), signature.listStart())
            + (signature.parameters().isEmpty() ? HIDDEN : HIDDEN + ", ")
            + text.substring(signature.listStart());
    String java =
        renamed
            .replaceAll("(?m)^[ \\t]*#.*$", "")
            .replaceAll("\\bFUNCTION\\b", "static")
            .replaceAll("\\b(?:IN|OUT|INOUT)(\\s*)\\((\\s*\\w+\\s*)\\)", "$1$2[] ")
            .replaceAll(
                "\\bARRAY\\s*\\((\\s*\\w+\\s*),(\\s*\\w+\\s*),([^;]*)\\)", "$1[] $2 = new $1[$3]")
            .replaceAll("\\breal(\\s*)\\(", "(REAL) $1(")
            .replaceAll("\\bSTOP\\b", "kf_stop(kf_control, ITERATION)");
    for (Map.Entry<String, ElementType<?>> type : kernel.types().entrySet()) {
      java = java.replaceAll("\\b" + type.getKey() + "\\b", type.getValue().toString());
    }
    return new JavaSource(java + constants(kernel) + runMethod(signature), kernel.source());
  }

  @Override
  public String locate(int line) {
    return original.locateLine(line);
  }

  private static String constants(KernelDefinition kernel) {
    StringBuilder fields = new StringBuilder();
    kernel
        .constants()
        .forEach(
            (name, value) -> {
              String type =
                  value instanceof Integer
                      ? "int"
                      : value instanceof Long
                          ? "long"
                          : value instanceof Float ? "float" : "double";
              String suffix = value instanceof Long ? "L" : value instanceof Float ? "f" : "";
              fields.append("static final " + type + " " + name + " = " + value + suffix + ";");
            });
    return fields.toString();
  }

  private static String runMethod(Signature signature) {
    StringBuilder locals = new StringBuilder();
    StringJoiner call = new StringJoiner(", ", "kf_body(", ");");
    call.add("kf_index").add("kf_iteration").add("kf_control");
    List<Parameter> parameters = signature.parameters();
    for (int i = 0; i < parameters.size(); i++) {
      String local =
          parameters.get(i).kind() == Parameter.Kind.SCALAR
              ? "%1$s kf_%2$d = ((Number) kf_arguments[%2$d]).%1$sValue();"
              : "%1$s[] kf_%2$d = (%1$s[]) kf_arguments[%2$d];";
      locals.append(String.format(Locale.ROOT, local, parameters.get(i).type(), i));
      call.add("kf_" + i);
    }
    return "public void kf_run(Object[] kf_arguments, int kf_from, int kf_to, int kf_iteration,"
        + " int[] kf_control) {"
        + locals
        + "for (int kf_index = kf_from; kf_index < kf_to; kf_index++) "
        + call
        + "}";
  }
}
