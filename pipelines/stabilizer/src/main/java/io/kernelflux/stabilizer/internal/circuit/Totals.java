package io.kernelflux.stabilizer.internal.circuit;

import static io.kernelflux.stabilizer.internal.circuit.Rules.refusal;

import io.kernelflux.stabilizer.Gate;
import io.kernelflux.stabilizer.Instruction;
import io.kernelflux.stabilizer.Operation;
import io.kernelflux.stabilizer.Target;
import java.util.List;

/** What a circuit's instructions add up to, and the limits on that. */
final class Totals {
  static final int MAX_TARGETS = 1 << 27;
  private static final int MAX_DEPTH = 1_000;
  private static final int MAX_EVENTS = 1 << 30;

  /** Minutes of work for the smallest state, and more than 2^30 syndrome measurements need. */
  private static final long MAX_TARGETS_AS_RUN = 1L << 34;

  /** About what an operation takes in the heap besides its targets. */
  private static final int OPERATION_BYTES = 128;

  /** The heap must have room for this much more each time the circuit has grown by as much. */
  private static final int HEAP_STEP = 1 << 21;

  private int qubits;
  private long widestLine;
  private int depth;
  private int observables;
  private boolean noisy;
  private boolean feedback;
  private long targets;
  private long uncheckedBytes;

  // With repeats. A double is exact up to the limits, and does not overflow beyond them.
  private double targetsAsRun;
  private double collapses;
  private double measurements;
  private double detectors;

  Totals copy() {
    Totals copy = new Totals();
    copy.qubits = qubits;
    copy.widestLine = widestLine;
    copy.depth = depth;
    copy.observables = observables;
    copy.noisy = noisy;
    copy.feedback = feedback;
    copy.targets = targets;
    copy.uncheckedBytes = uncheckedBytes;
    copy.targetsAsRun = targetsAsRun;
    copy.collapses = collapses;
    copy.measurements = measurements;
    copy.detectors = detectors;
    return copy;
  }

  /** Counts a block at this depth of nesting. */
  void reach(int blockDepth) {
    if (blockDepth > MAX_DEPTH) {
      throw refusal(
          "REPEAT blocks nest at most %,d deep. Merge some, by multiplying their counts.",
          MAX_DEPTH);
    }
    depth = Math.max(depth, blockDepth);
    grow(1);
  }

  /** Counts an operation that runs this often. One without targets counts as one target. */
  void add(Operation operation, double runs) {
    Gate gate = operation.gate();
    for (int at = 0; at < operation.size(); at++) {
      int target = operation.target(at);
      // The targets of MPAD are no qubits, but its outcomes need a state to come with.
      int qubit = gate == Gate.MPAD ? 0 : Target.value(target);
      if (!Target.isQubit(target)) {
        feedback |= gate.isUnitary() && Target.isRecord(target);
      } else if (qubit >= qubits) {
        qubits = qubit + 1;
        widestLine = operation.line();
      }
    }
    switch (gate.kind()) {
      case COLLAPSE -> collapses += runs * operation.size();
      case PRODUCT_MEASUREMENT ->
          collapses += gate == Gate.MPAD ? 0 : runs * operation.measurements();
      case NOISE, HERALDED, CORRELATED -> noisy = true;
      case DETECTOR -> detectors += runs;
      case OBSERVABLE -> observables = Math.max(observables, (int) operation.arguments()[0] + 1);
      default -> {}
    }
    noisy |= operation.probability() > 0;
    measurements += runs * operation.measurements();
    targetsAsRun += runs * Math.max(1, operation.size());
    requireLimitsAsRun();
    grow(Math.max(1, operation.size()));
  }

  Instructions describe(List<Instruction> list, String source) {
    return new Instructions(
        list,
        source,
        widestLine,
        qubits,
        depth,
        (int) collapses,
        (int) measurements,
        (int) detectors,
        observables,
        noisy,
        feedback);
  }

  static IllegalArgumentException tooManyTargets() {
    return refusal("A circuit has at most %,d targets. Use REPEAT, or split it.", MAX_TARGETS);
  }

  private void requireLimitsAsRun() {
    if (Math.max(collapses, measurements) > MAX_EVENTS) {
      throw refusal(
          "A circuit makes at most %,d measurements and resets, repeats included.", MAX_EVENTS);
    }
    if (detectors > MAX_EVENTS) {
      throw refusal("A circuit has at most %,d detectors, repeats included.", MAX_EVENTS);
    }
    if (targetsAsRun > MAX_TARGETS_AS_RUN) {
      throw refusal(
          "A circuit runs at most %,d targets, repeats included. Lower the counts of its REPEAT"
              + " blocks.",
          MAX_TARGETS_AS_RUN);
    }
  }

  private void grow(int moreTargets) {
    targets += moreTargets;
    if (targets > MAX_TARGETS) {
      throw tooManyTargets();
    }
    uncheckedBytes += OPERATION_BYTES + (long) Integer.BYTES * moreTargets;
    if (uncheckedBytes > HEAP_STEP) {
      // The list of instructions is copied as it grows, and once more at the end.
      IntList.requireRoomFor(2L * HEAP_STEP + Integer.BYTES * targets);
      uncheckedBytes = 0;
    }
  }
}
