package io.kernelflux.stabilizer.internal.circuit;

import static java.util.Map.entry;

import io.kernelflux.stabilizer.Gate;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The names of Stim's instructions, in upper case. */
final class StimNames {
  private static final Map<String, Gate> GATES = gates();

  private static final Set<String> NOISE =
      Set.of(
          "CORRELATED_ERROR",
          "DEPOLARIZE1",
          "DEPOLARIZE2",
          "E",
          "ELSE_CORRELATED_ERROR",
          "HERALDED_ERASE",
          "HERALDED_PAULI_CHANNEL_1",
          "I_ERROR",
          "II_ERROR",
          "PAULI_CHANNEL_1",
          "PAULI_CHANNEL_2",
          "X_ERROR",
          "Y_ERROR",
          "Z_ERROR");

  private static final Set<String> COMPOUND =
      Set.of("MPAD", "MPP", "MXX", "MYY", "MZZ", "SPP", "SPP_DAG");

  static final String WITHOUT_NOISE = "Remove it, as Stim's without_noise() does.";

  private StimNames() {}

  static @Nullable Gate gate(String name) {
    return GATES.get(name);
  }

  /** Whether it is one of Stim's that takes qubits or numbers, supported or not. */
  static boolean takesOperands(String name) {
    return GATES.containsKey(name)
        || NOISE.contains(name)
        || COMPOUND.contains(name)
        || name.endsWith("_COORDS");
  }

  static String whyRefused(String name) {
    if (NOISE.contains(name)) {
      return "%s is noise, which is not simulated. %s".formatted(name, WITHOUT_NOISE);
    }
    if (COMPOUND.contains(name)) {
      return name
          + " is not supported. Write it with gates and one-qubit measurements, as Stim's"
          + " decomposed() does.";
    }
    return "unknown instruction '%s'. A line begins with a name such as H, CX or M, then a blank."
        .formatted(name);
  }

  private static Map<String, Gate> gates() {
    Map<String, Gate> gates =
        new HashMap<>(
            Map.ofEntries(
                entry("H_XZ", Gate.H),
                entry("SQRT_Z", Gate.S),
                entry("SQRT_Z_DAG", Gate.S_DAG),
                entry("CNOT", Gate.CX),
                entry("ZCX", Gate.CX),
                entry("ZCY", Gate.CY),
                entry("ZCZ", Gate.CZ),
                entry("SWAPCZ", Gate.CZSWAP),
                entry("MZ", Gate.M),
                entry("RZ", Gate.R),
                entry("MRZ", Gate.MR)));
    for (Gate gate : Gate.values()) {
      gates.put(gate.name(), gate);
    }
    return Map.copyOf(gates);
  }
}
