package io.kernelflux.reference;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;

/** Random gates and measurements, as Stim's text and as something that can be replayed plainly. */
public final class RandomCircuit {
  private static final List<String> MEASUREMENTS = List.of("M", "MX", "MY", "MR", "MRX", "MRY");

  @SuppressWarnings("ArrayRecordComponent")
  private record Instruction(String name, int[] qubits) {}

  private final StringBuilder text = new StringBuilder();
  private final List<Instruction> unrolled = new ArrayList<>();
  private final Random random;
  private final int qubits;
  private final double measured;

  /**
   * Draws a circuit that uses its last qubit, with some of it in nested blocks.
   *
   * @param measured the share of instructions that measure
   */
  public RandomCircuit(int qubits, int instructions, double measured, long seed) {
    this.random = new Random(seed);
    this.qubits = qubits;
    this.measured = measured;
    add("I", qubits - 1);
    draw(instructions);
  }

  public String text() {
    return text.toString();
  }

  /**
   * Runs it on the tableau and returns the outcomes as 0s and 1s.
   *
   * @param coins the outcomes to take where both are possible
   */
  public String replay(PauliRows tableau, String coins) {
    StringBuilder outcomes = new StringBuilder();
    for (Instruction step : unrolled) {
      if (step.name().startsWith("M")) {
        String basis = step.name().endsWith("X") ? "H" : step.name().endsWith("Y") ? "H_YZ" : "I";
        GateByGate.apply(tableau, basis, step.qubits());
        boolean one =
            GateByGate.measure(tableau, step.qubits()[0], coins.charAt(outcomes.length()) == '1');
        GateByGate.apply(tableau, one && step.name().startsWith("MR") ? "X" : "I", step.qubits());
        GateByGate.apply(tableau, basis, step.qubits());
        outcomes.append(one ? '1' : '0');
      } else {
        GateByGate.apply(tableau, step.name(), step.qubits());
      }
    }
    return outcomes.toString();
  }

  private void draw(int instructions) {
    for (int left = instructions; left > 0; left--) {
      int a = random.nextInt(qubits);
      if (left > 8 && random.nextInt(20 + instructions / 4) == 0) {
        repeat(1 + random.nextInt(3), left / 3);
        left -= left / 3;
      } else if (random.nextDouble() < measured) {
        add(pick(MEASUREMENTS), a);
      } else if (qubits > 1 && random.nextBoolean()) {
        add(pick(GateByGate.names(2)), a, (a + 1 + random.nextInt(qubits - 1)) % qubits);
      } else {
        add(pick(GateByGate.names(1)), a);
      }
    }
  }

  private void repeat(int times, int instructions) {
    int start = unrolled.size();
    text.append("REPEAT ").append(times).append(" {\n");
    draw(instructions);
    text.append("}\n");
    List<Instruction> body = List.copyOf(unrolled.subList(start, unrolled.size()));
    for (int pass = 1; pass < times; pass++) {
      unrolled.addAll(body);
    }
  }

  private void add(String name, int... targets) {
    unrolled.add(new Instruction(name, targets));
    text.append(
        Arrays.stream(targets)
            .mapToObj(Integer::toString)
            .collect(Collectors.joining(" ", name + " ", "\n")));
  }

  private String pick(List<String> names) {
    return names.get(random.nextInt(names.size()));
  }
}
