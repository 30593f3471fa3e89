package io.kernelflux.stabilizer.internal.circuit;

import io.kernelflux.stabilizer.Gate;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A checked circuit, as written: an int for each target, which also names the gate. The two targets
 * of a two-qubit gate follow each other.
 */
public final class Instructions {
  static final int QUBIT_BITS = 24;
  static final int QUBIT_MASK = (1 << QUBIT_BITS) - 1;
  static final int INVERTED = 1 << QUBIT_BITS;
  static final int GATE_SHIFT = QUBIT_BITS + 1;

  /** Followed by the high and the low half of the count. */
  static final int BEGIN_REPEAT = -1;

  static final int END_REPEAT = -2;

  private static final Gate[] GATES = Gate.values();

  /** Is shown each instruction once, in written order. */
  public interface Visitor {
    /** Visits a one-qubit gate. Only a measurement's outcome can be {@code inverted}. */
    void single(Gate gate, int qubit, boolean inverted);

    void pair(Gate gate, int first, int second);

    void beginRepeat(long times);

    void endRepeat();
  }

  /**
   * How large a circuit is. Collapses are measurements and resets; the last three counts are as
   * run.
   */
  record Size(int qubits, int depth, int collapses, int measurements, long targetsAsRun) {}

  final int[] code;
  final Size size;
  private final String widestPlace;

  Instructions(int[] code, Size size, String widestPlace) {
    this.code = code;
    this.size = size;
    this.widestPlace = widestPlace;
  }

  public int qubits() {
    return size.qubits();
  }

  /** How deep its blocks nest. */
  public int depth() {
    return size.depth();
  }

  public int collapses() {
    return size.collapses();
  }

  public int measurements() {
    return size.measurements();
  }

  /** Begins a complaint about its width: "Line 2 of a.stim uses qubit 16". */
  public String widest() {
    return widestPlace + (qubits() == 0 ? " uses no qubit" : " uses qubit " + (qubits() - 1));
  }

  public void accept(Visitor visitor) {
    int at = 0;
    while (at < code.length) {
      int word = code[at++];
      if (word == BEGIN_REPEAT) {
        visitor.beginRepeat((long) code[at] << Integer.SIZE | Integer.toUnsignedLong(code[at + 1]));
        at += 2;
      } else if (word == END_REPEAT) {
        visitor.endRepeat();
      } else {
        Gate gate = GATES[word >>> GATE_SHIFT];
        if (gate.qubits() == 1) {
          visitor.single(gate, word & QUBIT_MASK, (word & INVERTED) != 0);
        } else {
          visitor.pair(gate, word & QUBIT_MASK, code[at++] & QUBIT_MASK);
        }
      }
    }
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Instructions that
        && qubits() == that.qubits()
        && Arrays.equals(code, that.code);
  }

  @Override
  public int hashCode() {
    return 31 * qubits() + Arrays.hashCode(code);
  }
}
