package io.kernelflux.stabilizer.internal.circuit;

import static java.util.Map.entry;

import io.kernelflux.stabilizer.Gate;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names of Stim's instructions, in upper case. */
final class StimNames {
  private static final Map<String, Gate> GATES = gates();

  private StimNames() {}

  static @Nullable Gate gate(String name) {
    return GATES.get(name);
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
                entry("E", Gate.CORRELATED_ERROR),
                entry("MZ", Gate.M),
                entry("RZ", Gate.R),
                entry("MRZ", Gate.MR)));
    for (Gate gate : Gate.values()) {
      gates.put(gate.name(), gate);
    }
    return Map.copyOf(gates);
  }
}
