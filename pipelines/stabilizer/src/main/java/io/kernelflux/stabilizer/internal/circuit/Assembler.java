package io.kernelflux.stabilizer.internal.circuit;

import io.kernelflux.stabilizer.Gate;
import io.kernelflux.stabilizer.Instruction;
import io.kernelflux.stabilizer.Operation;
import io.kernelflux.stabilizer.Repeat;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;

/**
 * Collects instructions, and joins neighbours that differ only in their targets. Beyond a circuit's
 * limits it throws {@link IllegalArgumentException}, and adds nothing.
 */
public final class Assembler {
  /** A block that has begun, with the instructions that came before it. */
  private record Open(long times, String tag, List<Instruction> outer, double outerRuns) {}

  private final Deque<Open> open = new ArrayDeque<>();
  private List<Instruction> block = new ArrayList<>();
  private Totals totals = new Totals();

  /** How often an instruction added now will run. */
  private double runs = 1;

  /** The targets of the block's last operation, once others have been joined to it. */
  private final IntList joined = new IntList();

  /** Adds instructions that may hold blocks, all or none. */
  public void addAll(List<Instruction> instructions) {
    List<Instruction> kept = new ArrayList<>(instructions);
    kept.removeIf(Assembler::isIdle);
    Totals more = totals.copy();
    count(more, kept, runs, open.size());
    totals = more;
    kept.forEach(this::place);
  }

  /** Returns the circuit so far, which errors will call {@code source}. */
  public Instructions build(String source) {
    finishJoining();
    return totals.describe(List.copyOf(block), source);
  }

  void beginRepeat(long times, String tag) {
    Rules.requireTimes(times);
    totals.reach(open.size() + 1);
    finishJoining();
    open.push(new Open(times, tag, block, runs));
    block = new ArrayList<>();
    runs = product(runs, times);
  }

  void endRepeat() {
    finishJoining();
    Open ended = open.pop();
    List<Instruction> body = block;
    block = ended.outer();
    runs = ended.outerRuns();
    if (!body.isEmpty()) {
      block.add(new Repeat(ended.times(), body, ended.tag()));
    }
  }

  private static void count(Totals totals, List<Instruction> instructions, double runs, int depth) {
    for (Instruction instruction : instructions) {
      if (instruction instanceof Operation operation) {
        totals.add(operation, runs);
      } else if (instruction instanceof Repeat repeat) {
        totals.reach(depth + 1);
        count(totals, repeat.body(), product(runs, repeat.times()), depth + 1);
      }
    }
  }

  private void place(Instruction instruction) {
    if (instruction instanceof Operation next
        && !block.isEmpty()
        && block.get(block.size() - 1) instanceof Operation last
        && canJoin(last, next)) {
      if (joined.size() == 0) {
        joined.addAll(last.targets());
      }
      joined.addAll(next.targets());
    } else {
      finishJoining();
      block.add(instruction);
    }
  }

  private void finishJoining() {
    if (joined.size() > 0 && block.get(block.size() - 1) instanceof Operation last) {
      block.set(
          block.size() - 1,
          new Operation(last.gate(), last.arguments(), joined.toArray(), last.tag(), last.line()));
      joined.truncate(0);
    }
  }

  private static boolean isIdle(Instruction instruction) {
    return instruction instanceof Operation operation
        && operation.size() == 0
        && actsOnEachTarget(operation.gate());
  }

  private static boolean canJoin(Operation first, Operation second) {
    return first.gate() == second.gate()
        && actsOnEachTarget(first.gate())
        && first.tag().equals(second.tag())
        && Arrays.equals(first.arguments(), second.arguments());
  }

  private static boolean actsOnEachTarget(Gate gate) {
    return switch (gate.kind()) {
      case CORRELATED, DETECTOR, OBSERVABLE -> false;
      case ANNOTATION -> gate == Gate.QUBIT_COORDS;
      default -> true;
    };
  }

  /** Exact up to the limits, and beyond them only beyond. */
  private static double product(double runs, long times) {
    return Math.min(runs * (double) times, 0x1p63);
  }
}
