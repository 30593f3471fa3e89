package io.kernelflux.stabilizer.internal.circuit;

import io.kernelflux.stabilizer.Gate;
import org.jspecify.annotations.Nullable;

/** Writes Stim's text, with a line for each run of one gate. */
public final class StimWriter implements Instructions.Visitor {
  private static final String INDENT = "    ";

  private final StringBuilder text = new StringBuilder();
  private @Nullable Gate gateOfLine;
  private int depth;
  private int qubits;

  private StimWriter() {}

  public static String write(Instructions circuit) {
    StimWriter writer = new StimWriter();
    circuit.accept(writer);
    if (writer.qubits < circuit.qubits()) {
      writer.line("QUBIT_COORDS " + (circuit.qubits() - 1));
    }
    return writer.text.toString();
  }

  @Override
  public void single(Gate gate, int qubit, boolean inverted) {
    if (gate != gateOfLine) {
      line(gate.name());
      gateOfLine = gate;
    }
    text.append(inverted ? " !" : " ").append(qubit);
    qubits = Math.max(qubits, qubit + 1);
  }

  @Override
  public void pair(Gate gate, int first, int second) {
    single(gate, first, false);
    single(gate, second, false);
  }

  @Override
  public void beginRepeat(long times) {
    line("REPEAT " + times + " {");
    depth++;
  }

  @Override
  public void endRepeat() {
    depth--;
    line("}");
  }

  private void line(String start) {
    text.append(text.isEmpty() ? "" : "\n").append(INDENT.repeat(depth)).append(start);
    gateOfLine = null;
  }
}
