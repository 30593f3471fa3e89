package io.kernelflux.stabilizer.internal.simulation;

import static java.util.Map.entry;

import io.kernelflux.Kernel;
import java.util.Map;
import java.util.stream.Stream;

/** The simulation's kernels. Those of a shape are read only when a device of that shape runs. */
final class Kernels {
  private static final Map<String, Integer> CONSTANTS =
      Map.ofEntries(
          entry("BAND_WORDS", Layout.BAND_WORDS),
          entry("STRIP_WORDS", Layout.STRIP_WORDS),
          entry("FINISHED", Layout.FINISHED),
          entry("WORK_LOW", Layout.WORK_LOW),
          entry("WORK_HIGH", Layout.WORK_HIGH),
          entry("LOW_WORK_BITS", Layout.LOW_WORK_BITS),
          entry("LAYERS", Layout.LAYERS),
          entry("MAX_LAYERS", Layout.MAX_LAYERS),
          entry("QUBIT_BITS", Program.QUBIT_BITS),
          entry("QUBIT_MASK", Program.QUBIT_MASK),
          entry("FLIP", Program.FLIP),
          entry("UNRECORDED", Program.UNRECORDED),
          entry("STEP_LENGTH", Program.STEP_LENGTH),
          entry("GATES", Program.GATES),
          entry("REPEAT", Program.REPEAT),
          entry("AGAIN", Program.AGAIN),
          entry("X_OF_X", Local.X_OF_X),
          entry("Z_OF_X", Local.Z_OF_X),
          entry("SIGN_OF_X", Local.SIGN_OF_X),
          entry("X_OF_Z", Local.X_OF_Z),
          entry("Z_OF_Z", Local.Z_OF_Z),
          entry("SIGN_OF_Z", Local.SIGN_OF_Z),
          entry("IDENTITY", Local.IDENTITY),
          entry("HADAMARD", Local.HADAMARD),
          entry("X_TO_Y", Local.X_TO_Y),
          entry("Z_TO_Y", Local.Z_TO_Y));

  static final Kernel ZERO_STATE = load("zero-state.kernel");
  static final Kernel TRANSPOSE = load("transpose.kernel");
  static final Kernel CONVERT_PHASES = load("convert-phases.kernel");
  static final Kernel PLAN = load("plan.kernel");
  static final Kernel DESTABILIZE = load("destabilize.kernel");
  static final Kernel SURVEY = load("survey.kernel");
  static final Kernel READ_OUTCOMES = load("read-outcomes.kernel");

  /** Read only for a circuit that has a {@link Frame}. */
  static final class Frames {
    private static final Map<String, Integer> STEPS =
        Map.ofEntries(
            entry("GATE", Frame.GATE),
            entry("NOISE", Frame.NOISE),
            entry("HERALD", Frame.HERALD),
            entry("CHAIN", Frame.CHAIN),
            entry("PROBE", Frame.PROBE),
            entry("RECALL", Frame.RECALL),
            entry("APPLY", Frame.APPLY),
            entry("DROP", Frame.DROP),
            entry("RECORD", Frame.RECORD),
            entry("RESET", Frame.RESET),
            entry("CASES", Frame.CASES),
            entry("ODDS_BITS", Frame.ODDS_BITS),
            entry("STEPS_AT_ONCE", Frame.STEPS_AT_ONCE),
            entry("REGISTERS", Frame.REGISTERS));

    static final Kernel CARRY = load("carry-frame.kernel").withConstants(STEPS);
    static final Kernel APPLY = load("apply-frame.kernel");

    private Frames() {}
  }

  static final class Serial {
    static final Kernel APPLY_GATES =
        load("local-gates.kernel", "apply-gates-serial.kernel").withLanes(1);
    static final Kernel COLLAPSE = load("pivot.kernel", "collapse-serial.kernel").withLanes(1);

    private Serial() {}
  }

  static final class Wide {
    static final Kernel APPLY_GATES =
        load("local-gates.kernel", "apply-gates-wide.kernel").withFewestLanes(Layout.STRIP_WORDS);
    static final Kernel FIND_RANDOM = load("pivot.kernel", "find-random.kernel");
    static final Kernel TAKE_PIVOT = load("pivot.kernel", "take-pivot.kernel");
    static final Kernel MULTIPLY_TARGETS = load("multiply-targets.kernel");
    static final Kernel SETTLE_TARGETS = load("settle-targets.kernel");

    private Wide() {}
  }

  private Kernels() {}

  private static Kernel load(String... files) {
    String[] all =
        Stream.concat(Stream.of("layout.kernel"), Stream.of(files)).toArray(String[]::new);
    return Kernel.resource(Kernels.class, all).withConstants(CONSTANTS).withoutChecks();
  }
}
