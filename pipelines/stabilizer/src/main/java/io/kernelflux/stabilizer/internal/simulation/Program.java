package io.kernelflux.stabilizer.internal.simulation;

import io.kernelflux.ConstantArray;
import io.kernelflux.Demand;
import io.kernelflux.ElementType;
import io.kernelflux.stabilizer.internal.Demands;
import io.kernelflux.stabilizer.internal.circuit.Instructions;
import org.jspecify.annotations.Nullable;

/**
 * A circuit as devices run it: layers of operations on distinct qubits, and the steps that walk
 * through them.
 *
 * <p>An operation is two ints. The first is a qubit, with a {@link Local} gate above it. The second
 * is one of:
 *
 * <ul>
 *   <li>another such qubit: both local gates are done, and then CX from the first to this one;
 *   <li>{@link #ALONE}: only the local gate is done;
 *   <li>{@link #FLIP}: X is done if the qubit's latest outcome was 1, which completes a reset.
 * </ul>
 *
 * In a layer of measurements, the first has above it whether the outcome is recorded inverted. The
 * second is its place among the layer's recorded outcomes, or {@link #UNRECORDED}.
 */
public final class Program {
  static final int QUBIT_BITS = 24;
  static final int QUBIT_MASK = (1 << QUBIT_BITS) - 1;
  static final int ALONE = -1;
  static final int FLIP = -2;
  static final int UNRECORDED = -1;

  /** A step is its kind and three operands. */
  static final int STEP_LENGTH = 4;

  /** Operands: the first operation, and the end. */
  static final int GATES = 0;

  /** Operands: the first operation, the end, and how many outcomes it records. */
  static final int MEASURE = 1;

  /** Operands: the block's depth, and the high and the low half of its count. */
  static final int REPEAT = 2;

  /** Operands: the block's depth, and the first step of its body. */
  static final int AGAIN = 3;

  final Instructions source;

  /** What follows the layers, if the circuit has more than they can do. */
  final @Nullable Frame frame;

  final ConstantArray<int[]> steps;
  final ConstantArray<int[]> operations;

  /** The most measurements and resets in one layer. */
  final int widestMeasurement;

  /** How many operations a run does, repeats included. */
  final double work;

  /** How many layers of measurements, likewise. */
  private final double measuredLayers;

  Program(
      Instructions source,
      @Nullable Frame frame,
      int[] steps,
      int[] operations,
      int widestMeasurement,
      double work,
      double measuredLayers) {
    this.work = work;
    this.measuredLayers = measuredLayers;
    this.source = source;
    this.frame = frame;
    this.steps = ConstantArray.withoutCopy(ElementType.INT, steps);
    this.operations = ConstantArray.withoutCopy(ElementType.INT, operations);
    this.widestMeasurement = widestMeasurement;
  }

  /** Whether an operation is a CX with no local gates. A layer has those first. */
  static boolean isBareCx(int first, int second) {
    return first >> QUBIT_BITS == Local.IDENTITY && second >> QUBIT_BITS == Local.IDENTITY;
  }

  public static Program compile(Instructions circuit) {
    return new Compiler(circuit).compile();
  }

  public Demand demand() {
    return Demands.toSimulate(source.qubits(), work, measuredLayers);
  }
}
