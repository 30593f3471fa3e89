package io.kernelflux.qec.internal.frames;

import io.kernelflux.stabilizer.Gate;
import io.kernelflux.stabilizer.Operation;
import io.kernelflux.stabilizer.PauliProduct;
import io.kernelflux.stabilizer.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/**
 * What each instruction does to a Pauli frame, as operations on rows. A qubit has a row of x bits
 * and one of z bits, and a measurement's row tells in which shots it differs from the reference.
 */
final class Translation {
  private static final int X = 1;
  private static final int Z = 2;
  private static final int Y = X | Z;

  /** Instructions that need a row for a moment take turns at these, so that few wait for one. */
  private static final int SPARE_ROWS = 64;

  private final boolean outputsDetectors;
  private final int ring;

  /**
   * The row that tells in which shots an error of the current chain of correlated ones happened.
   */
  private final int chain;

  private final int firstQubitRow;
  private final Levels levels;
  private final Map<Integer, Integer> rowsOfQubits = new HashMap<>();
  private final Map<Gate, List<int[]>> additions = new EnumMap<>(Gate.class);
  private int sparesTaken;
  private int measured;
  private int output;

  /**
   * Prepares for a circuit that uses at most so many qubits.
   *
   * @param ring how many measurements are kept, a power of two
   */
  Translation(boolean outputsDetectors, int ring, int observables, int qubits) {
    this.outputsDetectors = outputsDetectors;
    this.ring = ring;
    this.chain = ring + observables;
    this.firstQubitRow = chain + 1 + SPARE_ROWS;
    this.levels = new Levels(firstQubitRow + 2 * qubits);
  }

  Levels levels() {
    return levels;
  }

  /** The number of rows in use, without the results. The observables follow the ring. */
  int rows() {
    return firstQubitRow + 2 * rowsOfQubits.size();
  }

  /** Encodes the operations since the last pass. */
  Pass endPass() {
    int start = levels.end();
    double cost = levels.flush();
    Pass pass = new Pass(start, levels.end(), measured, output, cost);
    measured = 0;
    output = 0;
    return pass;
  }

  /** The pass that must run first. It can be made only once the qubits in use are known. */
  Pass initialPass() {
    for (int row = ring; row < rows(); row++) {
      levels.sum(row);
    }
    for (int x = firstQubitRow; x < rows(); x += 2) {
      levels.randomize(x + 1);
    }
    return endPass();
  }

  void add(Operation operation) {
    switch (operation.gate().kind()) {
      case UNITARY -> unitary(operation);
      case COLLAPSE, PRODUCT_MEASUREMENT -> collapse(operation);
      case PRODUCT_ROOT -> operation.products().forEach(this::root);
      case NOISE -> noise(operation);
      case HERALDED -> heralded(operation);
      case CORRELATED -> correlated(operation);
      case DETECTOR -> detector(operation);
      case OBSERVABLE -> observable(operation);
      case ANNOTATION -> {}
    }
  }

  private void unitary(Operation operation) {
    Gate gate = operation.gate();
    for (int i = 0; i < operation.size(); i += gate.qubits()) {
      int first = operation.target(i);
      int last = operation.target(i + gate.qubits() - 1);
      if (Target.isQubit(first) && Target.isQubit(last)) {
        int[] rows = rowsOf(operation, i);
        for (int[] step : additions.computeIfAbsent(gate, Translation::additionsOf)) {
          levels.add(rows[step[0]], rows[step[1]]);
        }
      } else if (Target.isRecord(first) && Target.isQubit(last)) {
        feedback(first, last, gate.feedback(1));
      } else if (Target.isQubit(first) && Target.isRecord(last)) {
        feedback(last, first, gate.feedback(0));
      }
    }
  }

  /**
   * A gate maps a frame's bits linearly. Reducing its matrix gives additions (to, from) that do.
   */
  private static List<int[]> additionsOf(Gate gate) {
    int size = 2 * gate.qubits();
    int[] matrix = new int[size];
    for (int column = 0; column < size; column++) {
      for (int row = 0; row < size; row++) {
        matrix[row] |= (gate.image(1 << column) >> row & 1) << column;
      }
    }
    List<int[]> steps = new ArrayList<>();
    for (int pivot = 0; pivot < size; pivot++) {
      for (int row = pivot + 1; (matrix[pivot] >> pivot & 1) == 0; row++) {
        if ((matrix[row] >> pivot & 1) != 0) {
          matrix[pivot] ^= matrix[row];
          steps.add(0, new int[] {pivot, row});
        }
      }
      for (int row = 0; row < size; row++) {
        if (row != pivot && (matrix[row] >> pivot & 1) != 0) {
          matrix[row] ^= matrix[pivot];
          steps.add(0, new int[] {row, pivot});
        }
      }
    }
    return steps;
  }

  private void feedback(int record, int qubit, int letter) {
    rowsOfLetter(Target.value(qubit), letter)
        .forEach(row -> levels.sum(row, row, recordRow(record)));
  }

  /** Afterwards the state is an eigenstate of the product, so the frame may as well have it. */
  private void collapse(Operation operation) {
    Gate gate = operation.gate();
    Channel flip = new Channel(new double[] {0, operation.probability()}, false);
    for (PauliProduct product : operation.products()) {
      if (operation.measurements() > 0) {
        levels.sum(nextRecordRow(), anticommuting(product));
        levels.strike(flip, nextRecordRow());
        record();
      }
      if (gate.resets()) {
        int x = xRow(product.qubit(0));
        switch (gate.basis()) {
          case Z -> levels.sum(x);
          case X -> levels.sum(x + 1);
          default -> levels.sum(x, x + 1);
        }
      }
      levels.randomize(rowsOf(product));
    }
  }

  /** The square root of a product multiplies each frame that anticommutes with it by it. */
  private void root(PauliProduct product) {
    int anticommutes = spareRow();
    levels.sum(anticommutes, anticommuting(product));
    multiplyWhere(anticommutes, product);
  }

  private void noise(Operation operation) {
    Channel channel = new Channel(operation.channel(), false);
    for (int i = 0; i < operation.size(); i += operation.gate().qubits()) {
      levels.strike(channel, rowsOf(operation, i));
    }
  }

  private void heralded(Operation operation) {
    double[] withHerald = new double[8];
    System.arraycopy(operation.channel(), 0, withHerald, 4, 4);
    Channel channel = new Channel(withHerald, false);
    for (int target : operation.targets()) {
      int x = xRow(Target.value(target));
      levels.sum(nextRecordRow());
      levels.strike(channel, x, x + 1, nextRecordRow());
      record();
    }
  }

  private void correlated(Operation operation) {
    if (operation.gate() == Gate.CORRELATED_ERROR) {
      levels.sum(chain);
    }
    int happened = spareRow();
    levels.sum(happened);
    Channel both = new Channel(new double[] {0, 0, 0, operation.probability()}, true);
    levels.strike(both, chain, happened);
    multiplyWhere(happened, operation.products().get(0));
  }

  private void detector(Operation operation) {
    if (outputsDetectors) {
      levels.output(output++, recordRows(operation).toArray());
    }
  }

  private void observable(Operation operation) {
    if (outputsDetectors) {
      int row = ring + (int) operation.arguments()[0];
      IntStream letters = Arrays.stream(anticommuting(operation.products().get(0)));
      IntStream included = IntStream.concat(recordRows(operation), letters);
      levels.sum(row, IntStream.concat(IntStream.of(row), included).toArray());
    }
  }

  private void multiplyWhere(int condition, PauliProduct product) {
    for (int row : rowsOf(product)) {
      levels.add(row, condition);
    }
  }

  private void record() {
    if (!outputsDetectors) {
      levels.output(output++, nextRecordRow());
    }
    measured++;
  }

  private int nextRecordRow() {
    return measured & (ring - 1);
  }

  private int recordRow(int target) {
    return (measured - Target.value(target)) & (ring - 1);
  }

  private IntStream recordRows(Operation operation) {
    return Arrays.stream(operation.targets()).filter(Target::isRecord).map(this::recordRow);
  }

  private int spareRow() {
    return chain + 1 + sparesTaken++ % SPARE_ROWS;
  }

  /** The x and z rows of the qubit or the pair that begins at a target. */
  private int[] rowsOf(Operation operation, int start) {
    int[] rows = new int[2 * operation.gate().qubits()];
    Arrays.setAll(rows, i -> xRow(Target.value(operation.target(start + i / 2))) + i % 2);
    return rows;
  }

  /** The rows that multiplying by a product flips. */
  private int[] rowsOf(PauliProduct product) {
    return IntStream.range(0, product.size())
        .flatMap(i -> rowsOfLetter(product.qubit(i), product.letter(i)))
        .toArray();
  }

  /** The rows whose sum tells whether the frame anticommutes with a product. */
  private int[] anticommuting(PauliProduct product) {
    int[] rows = rowsOf(product);
    Arrays.setAll(rows, i -> firstQubitRow + ((rows[i] - firstQubitRow) ^ 1));
    return rows;
  }

  private IntStream rowsOfLetter(int qubit, int letter) {
    int x = xRow(qubit);
    return letter == Y ? IntStream.of(x, x + 1) : IntStream.of(letter == X ? x : x + 1);
  }

  /** Qubits get rows as they appear, so one that is never used takes none. */
  private int xRow(int qubit) {
    return rowsOfQubits.computeIfAbsent(qubit, unseen -> rows());
  }
}
