package io.kernelflux.internal.kernel;

import java.util.Map;
import java.util.regex.Pattern;

/** Turns a kernel's source into what CUDA and OpenCL compile, keeping its line numbers. */
final class NativeSource {
  private static final Pattern LONG_LITERAL = Pattern.compile("\\b(0[xX]\\p{XDigit}+|\\d+)[lL]\\b");

  // The control buffer has a slot for even and one for odd iterations, so no launch reads the slot
  // that it writes. STOP stores the count of iterations; a skipped iteration passes it on.
  private static final String PHASE_MACROS =
      """
      #define ITERATION kf_iteration
      #define STOP kf_control[~kf_iteration & 1] = kf_iteration + 1
      """;
  private static final String PHASE_PARAMETERS = "INOUT(int) kf_control, int kf_iteration";
  private static final String PHASE_GUARD =
      "if (kf_control[kf_iteration & 1] != 0) {"
          + " if (GROUP == 0 && LANE == 0)"
          + " kf_control[~kf_iteration & 1] = kf_control[kf_iteration & 1];"
          + " return; }";
  private static final String PLAIN_MACROS =
      """
      #define ITERATION 0
      #define STOP (void) 0
      """;

  private NativeSource() {}

  static String plain(SourceText source, Map<String, Number> constants) {
    return finish(PLAIN_MACROS + source.text(), constants);
  }

  static String phase(SourceText source, Signature signature, Map<String, Number> constants) {
    String text =
        new StringBuilder(source.text())
            .insert(signature.bodyStart(), PHASE_GUARD)
            .insert(
                signature.listEnd(),
                signature.parameters().isEmpty() ? PHASE_PARAMETERS : ", " + PHASE_PARAMETERS)
            .toString();
    return finish(PHASE_MACROS + text, constants);
  }

  private static String finish(String text, Map<String, Number> constants) {
    StringBuilder source = new StringBuilder();
    constants.forEach(
        (name, value) -> source.append("#define " + name + " (" + literal(value) + ")\n"));
    // A C++ literal such as 1L has 32 bits on Windows.
    return LONG_LITERAL.matcher(source.append(text)).replaceAll("((long) $1)");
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
