package io.kernelflux.stabilizer.internal.circuit;

import io.kernelflux.stabilizer.Gate;
import io.kernelflux.stabilizer.Instruction;
import io.kernelflux.stabilizer.Operation;
import io.kernelflux.stabilizer.Repeat;
import io.kernelflux.stabilizer.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;

/** Makes a circuit from another, operation by operation, and keeps its blocks and its width. */
public final class Rewriting {
  private static final double[] NO_ARGUMENTS = {};
  private static final List<Gate> PAULIS = List.of(Gate.I, Gate.X, Gate.Z, Gate.Y);

  private Rewriting() {}

  public static Instructions withoutNoise(Instructions circuit) {
    return rewrite(circuit, Rewriting::withoutNoise);
  }

  public static Instructions withSweep(Instructions circuit, BitSet bits) {
    return rewrite(circuit, operation -> withSweep(operation, bits));
  }

  private static List<Instruction> withoutNoise(Operation operation) {
    return switch (operation.gate().kind()) {
      case NOISE, CORRELATED -> List.of();
      case HERALDED -> List.of(like(operation, Gate.MPAD, new int[operation.size()]));
      case COLLAPSE, PRODUCT_MEASUREMENT ->
          List.of(like(operation, operation.gate(), operation.targets()));
      default -> List.of(operation);
    };
  }

  private static List<Instruction> withSweep(Operation operation, BitSet bits) {
    if (Arrays.stream(operation.targets()).noneMatch(Target::isSweep)) {
      return List.of(operation);
    }
    List<Instruction> parts = new ArrayList<>();
    for (int at = 0; at < operation.size(); at += 2) {
      int[] pair = {operation.target(at), operation.target(at + 1)};
      int side = Target.isSweep(pair[0]) ? 1 : 0;
      if (!Target.isSweep(pair[1 - side])) {
        parts.add(like(operation, operation.gate(), pair));
      } else if (Target.isQubit(pair[side]) && bits.get(Target.value(pair[1 - side]))) {
        parts.add(like(operation, PAULIS.get(operation.gate().feedback(side)), pair[side]));
      }
    }
    return parts;
  }

  private static Operation like(Operation original, Gate gate, int... targets) {
    return new Operation(gate, NO_ARGUMENTS, targets, original.tag(), original.line());
  }

  private static Instructions rewrite(
      Instructions circuit, Function<Operation, List<Instruction>> rule) {
    Assembler assembler = new Assembler();
    rewrite(circuit.list(), rule, assembler);
    if (assembler.build(circuit.source()).qubits() < circuit.qubits()) {
      int[] widest = {circuit.qubits() - 1};
      assembler.addAll(
          List.of(new Operation(Gate.I, NO_ARGUMENTS, widest, "", circuit.widestLine())));
    }
    return assembler.build(circuit.source());
  }

  private static void rewrite(
      List<Instruction> block, Function<Operation, List<Instruction>> rule, Assembler assembler) {
    for (Instruction instruction : block) {
      if (instruction instanceof Operation operation) {
        assembler.addAll(rule.apply(operation));
      } else if (instruction instanceof Repeat repeat) {
        assembler.beginRepeat(repeat.times(), repeat.tag());
        rewrite(repeat.body(), rule, assembler);
        assembler.endRepeat();
      }
    }
  }
}
