package io.kernelflux.stabilizer.internal.simulation;

import io.kernelflux.ConstantArray;
import io.kernelflux.ElementType;
import io.kernelflux.stabilizer.Gate;
import io.kernelflux.stabilizer.Instruction;
import io.kernelflux.stabilizer.Operation;
import io.kernelflux.stabilizer.PauliProduct;
import io.kernelflux.stabilizer.Repeat;
import io.kernelflux.stabilizer.Target;
import io.kernelflux.stabilizer.internal.circuit.Instructions;
import io.kernelflux.stabilizer.internal.circuit.IntList;
import java.nio.DoubleBuffer;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.LongStream;

/** Makes a {@link Frame}. */
final class FrameCompiler {
  private final Instructions circuit;
  private final int spareQubit;
  private final IntList steps = new IntList();
  private final LongStream.Builder odds = LongStream.builder();

  /** Where each channel begins among the odds. Most circuits use a few many times. */
  private final Map<DoubleBuffer, Integer> channels = new HashMap<>();

  private double work;

  FrameCompiler(Instructions circuit) {
    this.circuit = circuit;
    this.spareQubit = circuit.qubits();
  }

  Frame compile() {
    block(circuit.list(), 0);
    return new Frame(
        ConstantArray.withoutCopy(ElementType.INT, steps.toArray()),
        ConstantArray.withoutCopy(ElementType.LONG, odds.build().toArray()),
        work);
  }

  private void block(List<Instruction> instructions, int depth) {
    for (Instruction instruction : instructions) {
      if (instruction instanceof Repeat repeat) {
        repeat(repeat, depth);
      } else if (instruction instanceof Operation operation) {
        switch (operation.gate().kind()) {
          case UNITARY -> gates(operation);
          case COLLAPSE, PRODUCT_MEASUREMENT -> measurements(operation);
          case PRODUCT_ROOT -> operation.products().forEach(this::root);
          case NOISE, HERALDED -> noise(operation);
          case CORRELATED -> correlatedError(operation);
          default -> {}
        }
      }
    }
  }

  private void repeat(Repeat repeat, int depth) {
    step(Program.REPEAT, depth, (int) (repeat.times() >>> Integer.SIZE), (int) repeat.times());
    int body = steps.size() / Program.STEP_LENGTH;
    double before = work;
    block(repeat.body(), depth + 1);
    step(Program.AGAIN, depth, body, 0);
    work += (repeat.times() - 1) * (work - before);
  }

  private void gates(Operation operation) {
    Gate gate = operation.gate();
    int images = 0;
    for (int generator = 0; generator < 2 * gate.qubits(); generator++) {
      images |= (gate.image(1 << generator) % Gate.MINUS) << (4 * generator);
    }
    for (int at = 0; at < operation.size(); at += gate.qubits()) {
      int a = operation.target(at);
      int b = second(operation, at);
      if (Target.isQubit(a) && Target.isQubit(b)) {
        step(Frame.GATE, a, b, images);
      } else {
        feedback(a, b, gate.feedback(1));
        feedback(b, a, gate.feedback(0));
      }
    }
  }

  /** No sweep bit is set, so only an outcome can control anything. */
  private void feedback(int control, int target, int letter) {
    if (Target.isRecord(control) && Target.isQubit(target)) {
      step(Frame.RECALL, Target.value(control), 0, 0);
      step(Frame.APPLY, target, letter, 0);
      step(Frame.DROP, 0, 0, 0);
    }
  }

  private void measurements(Operation operation) {
    boolean noisy = operation.probability() > 0;
    int channel = noisy ? channel(operation.probability()) : 0;
    for (PauliProduct product : operation.products()) {
      if (operation.gate().measures()) {
        // The tableau's outcomes have their signs already, but it has none for an identity.
        boolean one = product.size() == 0 && product.negated();
        onEachLetter(Frame.PROBE, product);
        step(Frame.RECORD, one ? 1 : 0, noisy ? 1 : 0, channel);
      }
      if (operation.gate().resets()) {
        onEachLetter(Frame.RESET, product);
      }
    }
  }

  /** Up to a phase, the root of P multiplies by P what anticommutes with it. */
  private void root(PauliProduct product) {
    onEachLetter(Frame.PROBE, product);
    applyIfHeld(product);
  }

  private void noise(Operation operation) {
    int channel = channel(operation.channel());
    boolean heralded = operation.gate().measures();
    for (int at = 0; at < operation.size(); at += operation.gate().qubits()) {
      int qubit = Target.value(operation.target(at));
      step(heralded ? Frame.HERALD : Frame.NOISE, qubit, second(operation, at), channel);
      if (heralded) {
        step(Frame.RECORD, 0, 0, 0);
      }
    }
  }

  private void correlatedError(Operation operation) {
    boolean goesOn = operation.gate() == Gate.ELSE_CORRELATED_ERROR;
    step(Frame.CHAIN, goesOn ? 1 : 0, 0, channel(operation.probability()));
    applyIfHeld(operation.products().get(0));
  }

  private void applyIfHeld(PauliProduct product) {
    onEachLetter(Frame.APPLY, product);
    step(Frame.DROP, 0, 0, 0);
  }

  private void onEachLetter(int kind, PauliProduct product) {
    for (int k = 0; k < product.size(); k++) {
      step(kind, product.qubit(k), product.letter(k), 0);
    }
  }

  private int second(Operation operation, int at) {
    return operation.gate().qubits() == 2 ? operation.target(at + 1) : spareQubit;
  }

  /** Returns where the odds of a channel with these cases begin. */
  private int channel(double... cases) {
    int start = Math.multiplyExact(channels.size(), Frame.CASES);
    Integer known = channels.putIfAbsent(DoubleBuffer.wrap(cases), start);
    if (known != null) {
      return known;
    }
    double sum = 0;
    for (double probability : Arrays.copyOf(cases, Frame.CASES)) {
      sum += probability;
      odds.add((long) Math.scalb(sum, Frame.ODDS_BITS));
    }
    return start;
  }

  private void step(int kind, int a, int b, int c) {
    steps.add(kind);
    steps.add(a);
    steps.add(b);
    steps.add(c);
    work++;
  }
}
