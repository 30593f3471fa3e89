package io.kernelflux.stabilizer.internal.simulation;

import static io.kernelflux.stabilizer.internal.simulation.Program.QUBIT_BITS;
import static io.kernelflux.stabilizer.internal.simulation.Program.QUBIT_MASK;
import static io.kernelflux.stabilizer.internal.simulation.Program.STEP_LENGTH;
import static java.util.stream.IntStream.range;

import io.kernelflux.stabilizer.Gate;
import io.kernelflux.stabilizer.Instruction;
import io.kernelflux.stabilizer.Operation;
import io.kernelflux.stabilizer.PauliProduct;
import io.kernelflux.stabilizer.Repeat;
import io.kernelflux.stabilizer.Target;
import io.kernelflux.stabilizer.internal.circuit.Instructions;
import io.kernelflux.stabilizer.internal.circuit.IntList;
import io.kernelflux.stabilizer.internal.simulation.Recipes.Recipe;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;

/**
 * Makes a {@link Program}. Three things are held back, and run in this order: layers of gates, one
 * layer of measurements, and for each qubit the product of its one-qubit gates since. An
 * instruction joins them for as long as it commutes with what it overtakes, so one-qubit gates cost
 * no pass of their own, and measurements keep their order. Noise and feedback are left to a {@link
 * Frame}.
 */
final class Compiler {
  // A qubit's flags.
  private static final int LISTED = 1;
  private static final int MEASURED = 2;
  private static final int RESET = 4;
  private static final int GATHERED = 8;

  private final Instructions circuit;
  private final IntList steps = new IntList();
  private final IntList operations = new IntList();
  private final Layers layers;
  private final IntList measurements = new IntList();
  private final byte[] locals;
  private final byte[] flags;

  /** The qubits that may have a local gate held back. */
  private final IntList listed = new IntList();

  private int recorded;
  private boolean leavesOutcomes;
  private int layerStart;
  private int widestMeasurement;

  /** The operations so far, with the repeats of the blocks that have ended. */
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
    circuit.requireRecords(EnumSet.of(Gate.Kind.UNITARY));
    block(circuit.list(), 0);
    emitEverything();
    boolean needsFrame = circuit.noisy() || circuit.feedback() || leavesOutcomes;
    return new Program(
        circuit,
        needsFrame ? new FrameCompiler(circuit).compile() : null,
        steps.toArray(),
        operations.toArray(),
        widestMeasurement,
        work,
        measuredLayers);
  }

  private void block(List<Instruction> instructions, int depth) {
    for (Instruction instruction : instructions) {
      if (instruction instanceof Repeat repeat) {
        repeat(repeat, depth);
      } else if (instruction instanceof Operation operation) {
        switch (operation.gate().kind()) {
          case UNITARY -> gates(operation);
          case COLLAPSE -> collapses(operation);
          case PRODUCT_MEASUREMENT -> measureProducts(operation);
          case PRODUCT_ROOT -> roots(operation);
          case HERALDED -> leaveOutcomes(operation.size());
          default -> {}
        }
      }
    }
  }

  private void gates(Operation operation) {
    Recipe recipe = Recipes.of(operation.gate());
    int width = operation.gate().qubits();
    for (int at = 0; at < operation.size(); at += width) {
      int first = operation.target(at);
      int last = operation.target(at + width - 1);
      if (width == 1) {
        hold(first, recipe.beforeA());
      } else if (Target.isQubit(first) && Target.isQubit(last)) {
        pair(recipe, first, last);
      }
    }
  }

  private void collapses(Operation operation) {
    int change = Recipes.tradingWithZ(operation.gate().basis());
    for (int at = 0; at < operation.size(); at++) {
      int qubit = Target.value(operation.target(at));
      hold(qubit, change);
      measure(operation.gate(), qubit, Target.isInverted(operation.target(at)));
      hold(qubit, change);
    }
  }

  /** Products that share no qubit are measured in one layer. */
  private void measureProducts(Operation operation) {
    List<PauliProduct> disjoint = new ArrayList<>();
    for (PauliProduct product : operation.products()) {
      if (range(0, product.size()).anyMatch(k -> (flags[product.qubit(k)] & GATHERED) != 0)) {
        measureDisjoint(disjoint);
      }
      gather(product);
      disjoint.add(product);
    }
    measureDisjoint(disjoint);
  }

  private void measureDisjoint(List<PauliProduct> gathered) {
    for (PauliProduct product : gathered) {
      if (product.size() == 0) {
        leaveOutcomes(1);
      } else {
        measure(Gate.M, product.qubit(0), product.negated());
      }
    }
    gathered.forEach(this::scatter);
    gathered.clear();
  }

  private void roots(Operation operation) {
    for (PauliProduct product : operation.products()) {
      if (product.size() > 0) {
        boolean inverse = product.negated() ^ (operation.gate() == Gate.SPP_DAG);
        gather(product);
        hold(product.qubit(0), Local.of(inverse ? Gate.S_DAG : Gate.S));
        scatter(product);
      }
    }
  }

  /** Turns a product's letters into a lone Z on its first qubit. */
  private void gather(PauliProduct product) {
    for (int k = 0; k < product.size(); k++) {
      flags[product.qubit(k)] |= GATHERED;
      hold(product.qubit(k), Recipes.tradingWithZ(product.letter(k)));
      if (k > 0) {
        pair(Recipes.of(Gate.CX), product.qubit(k), product.qubit(0));
      }
    }
  }

  /** Undoes {@link #gather}. */
  private void scatter(PauliProduct product) {
    for (int k = product.size() - 1; k >= 0; k--) {
      if (k > 0) {
        pair(Recipes.of(Gate.CX), product.qubit(k), product.qubit(0));
      }
      hold(product.qubit(k), Recipes.tradingWithZ(product.letter(k)));
      flags[product.qubit(k)] &= ~GATHERED;
    }
  }

  /** Leaves places in the record for the frame to fill. */
  private void leaveOutcomes(int count) {
    recorded += count;
    leavesOutcomes = true;
  }

  private void pair(Recipe recipe, int a, int b) {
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

  private void repeat(Repeat repeat, int depth) {
    emitEverything();
    long times = repeat.times();
    step(Program.REPEAT, depth, (int) (times >>> Integer.SIZE), (int) times);
    int body = steps.size();
    double workBefore = work;
    double measuredBefore = measuredLayers;
    block(repeat.body(), depth + 1);
    emitEverything();
    work += (times - 1) * (work - workBefore);
    measuredLayers += (times - 1) * (measuredLayers - measuredBefore);
    if (steps.size() == body) {
      steps.truncate(body - STEP_LENGTH);
    } else {
      step(Program.AGAIN, depth, body / STEP_LENGTH, 0);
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
    if (measurements.size() == 0 && recorded == 0) {
      return;
    }
    for (int at = 0; at < measurements.size(); at += 2) {
      int qubit = measurements.get(at) & QUBIT_MASK;
      operations.add(measurements.get(at));
      operations.add(measurements.get(at + 1));
      if ((flags[qubit] & RESET) != 0) {
        layers.add(Local.IDENTITY << QUBIT_BITS | qubit, Program.FLIP);
      }
      flags[qubit] &= LISTED | GATHERED;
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
