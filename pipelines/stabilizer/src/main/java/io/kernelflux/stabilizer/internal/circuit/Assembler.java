package io.kernelflux.stabilizer.internal.circuit;

import io.kernelflux.stabilizer.Gate;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Locale;

/**
 * Collects instructions, and holds the rules and limits that text and Java have in common. A breach
 * is an {@link IllegalArgumentException}, and the public methods then add nothing.
 */
public final class Assembler {
  static final int MAX_QUBIT = Instructions.QUBIT_MASK;
  private static final int MAX_DEPTH = 1_000;
  private static final int MAX_TARGETS = 1 << 27;
  private static final int MAX_COLLAPSES = 1 << 30;

  /** Minutes of work for the smallest state, and more than 2^30 syndrome measurements need. */
  private static final long MAX_TARGETS_AS_RUN = 1L << 34;

  private static final int BLOCK_WORDS = 4;

  private final IntList code = new IntList();

  /** The values of {@link #runs} outside each open block. */
  private final Deque<Long> outerRuns = new ArrayDeque<>();

  /** How often an instruction added now will run; beyond the limit, only that it is beyond. */
  private long runs = 1;

  private int qubits;
  private int depth;
  private int collapses;
  private int measurements;
  private long targetsAsRun;

  public void addAll(Gate gate, int[] targets) {
    for (int target : targets) {
      requireQubit(target);
    }
    requireWholePairs(gate, targets.length);
    for (int at = 0; gate.qubits() == 2 && at < targets.length; at += 2) {
      requireDistinct(gate, targets[at], targets[at + 1]);
    }
    requireCollapses(gate.isUnitary() ? 0 : targets.length);
    requireTargetsAsRun(targets.length);
    reserve(targets.length);
    for (int target : targets) {
      add(gate, target, false);
    }
  }

  public void repeat(long times, Instructions body) {
    boolean block = times != 1;
    int bodyDepth = body.depth() + (block ? 1 : 0);
    requireTimes(times);
    requireDepth(bodyDepth);
    requireCollapses(product(times, body.collapses()));
    requireTargetsAsRun(product(times, body.size.targetsAsRun()));
    reserve(body.code.length + BLOCK_WORDS);
    if (block) {
      beginRepeat(times);
    }
    code.addAll(body.code);
    qubits = Math.max(qubits, body.qubits());
    depth = Math.max(depth, bodyDepth);
    collapses += (int) (runs * body.collapses());
    measurements += (int) (runs * body.measurements());
    targetsAsRun += runs * body.size.targetsAsRun();
    if (block) {
      endRepeat();
    }
  }

  /** Takes what errors will call the place that has the highest qubit. */
  public Instructions build(String widestPlace) {
    var size = new Instructions.Size(qubits, depth, collapses, measurements, targetsAsRun);
    return new Instructions(code.toArray(), size, widestPlace);
  }

  int qubits() {
    return qubits;
  }

  /** Counts a qubit towards the width. */
  void mention(int qubit) {
    qubits = Math.max(qubits, qubit + 1);
  }

  /** Adds one target. The caller has checked it, and checks the pairs. */
  @SuppressWarnings("EnumOrdinal") // The code never leaves this JVM.
  void add(Gate gate, int qubit, boolean inverted) {
    if (!gate.isUnitary()) {
      requireCollapses(runs);
      collapses += (int) runs;
      measurements += gate.measures() ? (int) runs : 0;
    }
    requireTargetsAsRun(runs);
    reserve(1);
    targetsAsRun += runs;
    mention(qubit);
    code.add(
        gate.ordinal() << Instructions.GATE_SHIFT | (inverted ? Instructions.INVERTED : 0) | qubit);
  }

  void beginRepeat(long times) {
    requireTimes(times);
    requireDepth(outerRuns.size() + 1);
    reserve(BLOCK_WORDS);
    outerRuns.push(runs);
    runs = product(runs, times);
    depth = Math.max(depth, outerRuns.size());
    code.add(Instructions.BEGIN_REPEAT);
    code.add((int) (times >>> Integer.SIZE));
    code.add((int) times);
  }

  void endRepeat() {
    runs = outerRuns.pop();
    code.add(Instructions.END_REPEAT);
  }

  static void requireWholePairs(Gate gate, long targets) {
    if (targets % gate.qubits() != 0) {
      throw refusal("%s acts on pairs of qubits, but its targets number %,d.", gate, targets);
    }
  }

  static void requireDistinct(Gate gate, int first, int second) {
    if (first == second) {
      throw refusal("%s needs two different qubits, but a pair names qubit %d twice.", gate, first);
    }
  }

  static IllegalArgumentException noSuchQubit(Object number) {
    return refusal("Qubit numbers run from 0 to %,d, so %s is none.", MAX_QUBIT, number);
  }

  private static void requireQubit(int qubit) {
    if (qubit < 0 || qubit > MAX_QUBIT) {
      throw noSuchQubit(qubit);
    }
  }

  private static void requireTimes(long times) {
    if (times < 1) {
      throw refusal("A block is repeated at least once, not %d times.", times);
    }
  }

  private static void requireDepth(int depth) {
    if (depth > MAX_DEPTH) {
      throw refusal(
          "REPEAT blocks nest at most %,d deep. Merge some, by multiplying their counts.",
          MAX_DEPTH);
    }
  }

  private void requireCollapses(long more) {
    if (collapses + more > MAX_COLLAPSES) {
      throw refusal(
          "A circuit makes at most %,d measurements and resets, repeats included.", MAX_COLLAPSES);
    }
  }

  private void requireTargetsAsRun(long more) {
    if (targetsAsRun + more > MAX_TARGETS_AS_RUN) {
      throw refusal(
          "A circuit runs at most %,d targets, repeats included. Lower the counts of its REPEAT"
              + " blocks.",
          MAX_TARGETS_AS_RUN);
    }
  }

  private void reserve(int words) {
    if ((long) code.size() + words > MAX_TARGETS) {
      throw refusal("A circuit has at most %,d targets. Use REPEAT, or split it.", MAX_TARGETS);
    }
    code.reserve(words);
  }

  /** Exact up to the limits, and beyond them only beyond. */
  private static long product(long count, long times) {
    return (long) Math.min((double) count * (double) times, MAX_TARGETS_AS_RUN + 1.0);
  }

  private static IllegalArgumentException refusal(String format, Object... values) {
    return new IllegalArgumentException(String.format(Locale.ROOT, format, values));
  }
}
