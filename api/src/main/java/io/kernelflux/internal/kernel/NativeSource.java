package io.kernelflux.internal.kernel;

import io.kernelflux.internal.spi.LoopControl;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Generates the entry points that CUDA and OpenCL compile around a kernel. */
final class NativeSource {
  static final String CONTROL = "INOUT(int) kf_control";

  /** Takes back the prelude's promise that only this lane's pointer reaches an output. */
  static final String ALIASED_OUT = "#undef OUT\n#define OUT(T) INOUT(T)\n";

  private static final Pattern LONG_LITERAL = Pattern.compile("\\b(0[xX]\\p{XDigit}+|\\d+)[lL]\\b");
  private static final String VIRTUAL_GROUPS =
      """
      FUNCTION int kf_real_group() { return GROUP; }
      FUNCTION int kf_real_groups() { return GROUPS; }
      #undef GROUP
      #undef GROUPS
      #define GROUP kf_group
      #define GROUPS kf_groups
      #define INDEX kf_index
      #define ITERATION kf_iteration
      #define real(x) ((REAL) (x))
      """;
  private static final String STOP =
      "#define STOP KF_STORE(kf_control, ~kf_iteration & 1, kf_iteration + 1)\n";

  private NativeSource() {}

  /** The kernel's own name, for profilers and messages, unless a compiler has taken it. */
  static String entry(KernelDefinition kernel) {
    return ReservedNames.isTakenGlobally(kernel.name()) ? kernel.name() + "_" : kernel.name();
  }

  static String plain(KernelDefinition kernel) {
    Unit unit = new Unit(kernel, 0);
    String body = unit.call("kf_real_group()", "kf_real_groups()", "0", "0", "&kf_memory");
    String entry = entryPoint(entry(kernel), unit, List.of(), body);
    return finish("#define STOP (void) 0\n" + alone(unit) + entry);
  }

  static String phase(KernelDefinition kernel) {
    Unit unit = new Unit(kernel, 0);
    return finishLoop(alone(unit) + phaseEntry(entry(kernel), unit));
  }

  /** An entry point that runs one phase once, unless the loop has stopped. */
  static String phaseEntry(String name, Unit unit) {
    String call =
        unit.call(
            "kf_real_group()", "kf_real_groups()", "kf_iteration", "kf_control", "&kf_memory");
    // PoCL runs a kernel's last branches wrongly if they lie between a barrier and a shared exit.
    String lastBarrier = unit.kernel().isIndexed() ? "" : "BARRIER;";
    String body =
        "int kf_iteration = kf_control["
            + LoopControl.ITERATION_BASE
            + "] + kf_offset;\n"
            + "int kf_stopped = kf_control[kf_iteration & 1];\n"
            + "if (kf_stopped != 0 && kf_real_group() == 0 && LANE == 0)"
            + " kf_control[~kf_iteration & 1] = kf_stopped;\n"
            + "if (kf_stopped == 0) { "
            + call
            + lastBarrier
            + " }";
    return entryPoint(name, unit, List.of(CONTROL, "int kf_offset"), body);
  }

  static String finishLoop(String text) {
    return finish(STOP + text);
  }

  static List<String> declarations(Unit unit) {
    return unit.parameters().stream().map(Parameter::toString).toList();
  }

  /** Compilers move a restricted pointer's loads and stores across barriers. */
  private static String alone(Unit unit) {
    return unit.kernel().isIndexed() ? unit.text() : ALIASED_OUT + unit.text();
  }

  private static String entryPoint(String name, Unit unit, List<String> extra, String body) {
    List<String> parameters = new ArrayList<>(declarations(unit));
    parameters.addAll(extra);
    String memory =
        unit.hasSharedMemory() ? "KF_GROUP_MEMORY " + unit.name("kf_shared") + " kf_memory;\n" : "";
    // Some drivers rename their built-in functions by macro, and a kernel may be called "step".
    return "#undef "
        + name
        + "\nKERNEL void "
        + name
        + "("
        + String.join(", ", parameters)
        + ") {\n"
        + memory
        + body
        + "\n}\n";
  }

  private static String finish(String text) {
    // A C++ literal such as 1L has 32 bits on Windows.
    return LONG_LITERAL.matcher(VIRTUAL_GROUPS + text).replaceAll("((long) $1)");
  }
}
