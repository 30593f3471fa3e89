package io.kernelflux.stabilizer.internal.circuit;

import io.kernelflux.stabilizer.Gate;
import io.kernelflux.stabilizer.Instruction;
import io.kernelflux.stabilizer.Operation;
import io.kernelflux.stabilizer.Repeat;
import io.kernelflux.stabilizer.Target;
import java.util.List;
import java.util.Set;

/**
 * A circuit that is within the limits, with what {@link Assembler} counted on the way.
 *
 * @param source what errors call the text, or "" if it was built in Java
 * @param widestLine the line that has the highest qubit, or 0
 * @param depth how deep its blocks nest
 * @param collapses the measurements and resets of qubits, repeats included
 * @param measurements the outcomes, likewise; some, such as heralds, need no collapse
 * @param noisy whether it has a channel, or a measurement that may be wrong
 * @param feedback whether an outcome controls a gate
 */
public record Instructions(
    List<Instruction> list,
    String source,
    long widestLine,
    int qubits,
    int depth,
    int collapses,
    int measurements,
    int detectors,
    int observables,
    boolean noisy,
    boolean feedback) {

  public boolean isUnitary() {
    return collapses == 0 && measurements == 0 && !noisy && !feedback;
  }

  /** How far a run moves a state's count of coins. Noise must move it, to be new the next time. */
  public int coins() {
    return Math.max(collapses, noisy ? 1 : 0);
  }

  /** Begins a complaint about its width: "Line 2 of a.stim uses qubit 16". */
  public String widest() {
    return place(widestLine) + (qubits == 0 ? " uses no qubit" : " uses qubit " + (qubits - 1));
  }

  /** Refuses an operation of these kinds that refers to an outcome before the first. */
  public void requireRecords(Set<Gate.Kind> kinds) {
    requireRecords(list, kinds, 0);
  }

  /** Returns the number of outcomes afterwards. A block's first pass has the fewest before it. */
  private long requireRecords(List<Instruction> block, Set<Gate.Kind> kinds, long before) {
    long recorded = before;
    for (Instruction instruction : block) {
      if (instruction instanceof Repeat repeat) {
        recorded += repeat.times() * (requireRecords(repeat.body(), kinds, recorded) - recorded);
      } else if (instruction instanceof Operation operation) {
        int checked = kinds.contains(operation.gate().kind()) ? operation.size() : 0;
        for (int at = 0; at < checked; at++) {
          int target = operation.target(at);
          if (Target.isRecord(target) && Target.value(target) > recorded) {
            throw Rules.refusal(
                "%s has %s with %s, but the outcomes before it number only %,d.",
                place(operation.line()), operation.gate(), Target.toString(target), recorded);
          }
        }
        recorded += operation.measurements();
      }
    }
    return recorded;
  }

  private String place(long line) {
    return source.isEmpty() ? "The circuit" : line == 0 ? source : "Line " + line + " of " + source;
  }
}
