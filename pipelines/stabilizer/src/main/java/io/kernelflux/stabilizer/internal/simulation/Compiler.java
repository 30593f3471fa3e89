package io.kernelflux.stabilizer.internal.simulation;

import static io.kernelflux.stabilizer.internal.simulation.Program.QUBIT_BITS;
import static io.kernelflux.stabilizer.internal.simulation.Program.QUBIT_MASK;
import static io.kernelflux.stabilizer.internal.simulation.Program.STEP_LENGTH;

import io.kernelflux.stabilizer.Gate;
import io.kernelflux.stabilizer.internal.circuit.Instructions;
import io.kernelflux.stabilizer.internal.circuit.IntList;
import io.kernelflux.stabilizer.internal.simulation.Recipes.Recipe;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;

/**
 * Makes a {@link Program}. Three things are held back, and run in this order: layers of gates, one
 * layer of measurements, and for each qubit the product of its one-qubit gates since. An
 * instruction joins them for as long as it commutes with what it overtakes, so one-qubit gates cost
 * no pass of their own, and measurements keep their order.
 */
final class Compiler implements Instructions.Visitor {
  // A qubit's flags.
  private static final int LISTED = 1;
  private static final int MEASURED = 2;
  private static final int RESET = 4;

  private record Block(int body, long times, double workBefore, double measuredBefore) {}

  private final Instructions circuit;
  private final IntList steps = new IntList();
  private final IntList operations = new IntList();
  private final Deque<Block> openBlocks = new ArrayDeque<>();
  private final Layers layers;
  private final IntList measurements = new IntList();
  private final byte[] locals;
  private final byte[] flags;

  /** The qubits that may have a local gate held back. */
  private final IntList listed = new IntList();

  private int recorded;
  private int layerStart;
  private int widestMeasurement;

  /** The operations in one pass of the innermost open block, so far. */
  private double work;

  private double measuredLayers;

  Compiler(Instructions circuit) {
    this.circuit = circuit;
    layers = new Layers(circuit.qubits());
    locals = new byte[circuit.qubits()];
    flags = new byte[circuit.qubits()];
    Arrays.fill(locals, (byte) Local.IDENTITY);
  }

  Program compile() {
    circuit.accept(this);
    emitEverything();
    return new Program(
        circuit, steps.toArray(), operations.toArray(), widestMeasurement, work, measuredLayers);
  }

  @Override
  public void single(Gate gate, int qubit, boolean inverted) {
    Recipe recipe = Recipes.of(gate);
    hold(qubit, recipe.beforeA());
    if (!gate.isUnitary()) {
      measure(gate, qubit, inverted);
      hold(qubit, recipe.afterA());
    }
  }

  @Override
  public void pair(Gate gate, int a, int b) {
    Recipe recipe = Recipes.of(gate);
    if (((flags[a] | flags[b]) & MEASURED) != 0) {
      emitLayers();
    }
    hold(a, recipe.beforeA());
    hold(b, recipe.beforeB());
    for (int turn = 0; turn < recipe.cxCount(); turn++) {
      cx(turn % 2 == 0 ? a : b, turn % 2 == 0 ? b : a);
    }
    hold(a, recipe.afterA());
    hold(b, recipe.afterB());
  }

  @Override
  public void beginRepeat(long times) {
    emitEverything();
    step(Program.REPEAT, openBlocks.size(), (int) (times >>> Integer.SIZE), (int) times);
    openBlocks.push(new Block(steps.size(), times, work, measuredLayers));
    work = 0;
    measuredLayers = 0;
  }

  @Override
  public void endRepeat() {
    emitEverything();
    Block block = openBlocks.pop();
    work = block.workBefore() + block.times() * work;
    measuredLayers = block.measuredBefore() + block.times() * measuredLayers;
    if (steps.size() == block.body()) {
      steps.truncate(block.body() - STEP_LENGTH);
    } else {
      step(Program.AGAIN, openBlocks.size(), block.body() / STEP_LENGTH, 0);
    }
  }

  /**
   * Emits only the part of each held gate that cannot pass through the CX. The rest keeps Z on the
   * control and X on the target, so it commutes, except that a flip of either spreads to the other.
   */
  private void cx(int control, int target) {
    int first = Local.towardsZ(locals[control]);
    int second = Local.towardsX(locals[target]);
    layers.add(first << QUBIT_BITS | control, second << QUBIT_BITS | target);
    locals[control] = (byte) Local.after(first, locals[control]);
    locals[target] = (byte) Local.after(second, locals[target]);
    if (Local.mask(locals[control], Local.SIGN_OF_Z) != 0) {
      hold(target, Local.PAULI_X);
    }
    if (Local.mask(locals[target], Local.SIGN_OF_X) != 0) {
      hold(control, Local.PAULI_Z);
    }
  }

  private void measure(Gate gate, int qubit, boolean inverted) {
    if ((flags[qubit] & MEASURED) != 0) {
      emitLayers();
    }
    release(qubit);
    flags[qubit] |= (byte) (gate.resets() ? MEASURED | RESET : MEASURED);
    measurements.add((inverted ? 1 << QUBIT_BITS : 0) | qubit);
    measurements.add(gate.measures() ? recorded++ : Program.UNRECORDED);
  }

  private void hold(int qubit, int local) {
    locals[qubit] = (byte) Local.product(locals[qubit], local);
    if ((flags[qubit] & LISTED) == 0) {
      flags[qubit] |= LISTED;
      listed.add(qubit);
    }
  }

  private void release(int qubit) {
    if (locals[qubit] != Local.IDENTITY) {
      layers.add(locals[qubit] << QUBIT_BITS | qubit, Program.ALONE);
      locals[qubit] = Local.IDENTITY;
    }
  }

  private void emitEverything() {
    if (measurements.size() > 0) {
      emitLayers();
    }
    for (int at = 0; at < listed.size(); at++) {
      release(listed.get(at));
      flags[listed.get(at)] = 0;
    }
    listed.truncate(0);
    emitLayers();
  }

  /** Emits the gates and the measurements. The flips of resets begin the next gates. */
  private void emitLayers() {
    layers.drainTo(operations, end -> layer(Program.GATES, end, 0));
    if (measurements.size() == 0) {
      return;
    }
    for (int at = 0; at < measurements.size(); at += 2) {
      int qubit = measurements.get(at) & QUBIT_MASK;
      operations.add(measurements.get(at));
      operations.add(measurements.get(at + 1));
      if ((flags[qubit] & RESET) != 0) {
        layers.add(Local.IDENTITY << QUBIT_BITS | qubit, Program.FLIP);
      }
      flags[qubit] &= LISTED;
    }
    layer(Program.MEASURE, operations.size() / 2, recorded);
    widestMeasurement = Math.max(widestMeasurement, measurements.size() / 2);
    measuredLayers++;
    measurements.truncate(0);
    recorded = 0;
  }

  private void layer(int kind, int end, int outcomes) {
    step(kind, layerStart, end, outcomes);
    work += end - layerStart;
    layerStart = end;
  }

  private void step(int kind, int first, int second, int third) {
    steps.add(kind);
    steps.add(first);
    steps.add(second);
    steps.add(third);
  }
}
