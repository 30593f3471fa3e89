package io.kernelflux.qec.internal.derivation;

import io.kernelflux.qec.ErrorModel;
import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.Gate;
import io.kernelflux.stabilizer.Instruction;
import io.kernelflux.stabilizer.Operation;
import io.kernelflux.stabilizer.PauliProduct;
import io.kernelflux.stabilizer.Repeat;
import io.kernelflux.stabilizer.Target;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Walks a circuit from its end to its start, with the {@link Sensitivity} of each moment. It is
 * host code, because each step needs the one before and touches only a few short lists.
 *
 * <p>An error is written to the model once one of its detectors is out of every error's reach, for
 * then no other can merge with it. When a block's pass begins as a later one did, with the same
 * errors waiting, all earlier passes would repeat those between, and are skipped.
 */
public final class Derivation {
  /** The state as a pass of a block begins, and how far the walk had come. */
  @SuppressWarnings("ArrayRecordComponent")
  private record Moment(
      Object[] state, long passesBefore, int detectors, int outcomes, int parts, long undetected) {}

  /** Describing a state may take about this many steps for each target walked since the last. */
  private static final int DESCRIBING_PER_TARGET = 8;

  private final Circuit circuit;
  private final Sensitivity sensitivity;
  private final Noise noise;
  private final Draft draft = new Draft();

  /** How many detectors come before this moment. */
  private int detectors;

  private long targetsWalked;
  private @Nullable Operation firstApproximated;

  private Derivation(Circuit circuit) {
    this.circuit = circuit;
    this.detectors = circuit.detectors();
    this.sensitivity = new Sensitivity(circuit.qubits(), circuit.measurements());
    this.noise = new Noise(sensitivity, channel -> firstApproximated = channel);
  }

  /** Before it returns a model that is not exact, it gives the reason as a sentence. */
  public static ErrorModel of(Circuit circuit, Consumer<String> onApproximation) {
    circuit.requireRecords();
    try {
      return new Derivation(circuit).derive(onApproximation);
    } catch (OutOfMemoryError sizeIsKnownOnlyAtTheEnd) {
      throw Symptoms.tooLarge(Runtime.getRuntime().maxMemory());
    }
  }

  /** Begins a sentence about an operation: "The R of line 3". */
  static String nameOf(Operation operation) {
    return "The "
        + operation.gate()
        + (operation.line() == 0 ? "" : " of line " + operation.line());
  }

  private ErrorModel derive(Consumer<String> onApproximation) {
    undo(circuit.instructions());
    for (int qubit = 0; qubit < circuit.qubits(); qubit++) {
      int[] random = sensitivity.of(qubit, Sensitivity.Z);
      if (random.length > 0) {
        throw Randomness.refusal(circuit, random, "The start of qubit " + qubit + " in |0>");
      }
    }
    if (firstApproximated != null) {
      onApproximation.accept(
          nameOf(firstApproximated)
              + " has cases that exclude each other, but a model's errors are independent.");
    }
    draft.errors(noise.detected);
    draft.errors(noise.undetected);
    return draft.toModel(circuit.observables());
  }

  private void undo(List<Instruction> block) {
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("The derivation of an error model was interrupted.");
    }
    for (int at = block.size() - 1; at >= 0; at--) {
      if (block.get(at) instanceof Repeat repeat) {
        undo(repeat);
      } else if (block.get(at) instanceof Operation operation) {
        targetsWalked += 1 + operation.size();
        switch (operation.gate().kind()) {
          case UNITARY -> undoGates(operation);
          case COLLAPSE, PRODUCT_MEASUREMENT, PRODUCT_ROOT -> undoProducts(operation);
          case NOISE, HERALDED -> noise.channel(operation);
          case CORRELATED -> at = undoChain(block, at);
          case DETECTOR -> {
            include(operation, --detectors);
            draft.detector(operation);
          }
          case OBSERVABLE ->
              include(operation, ErrorModel.observable((int) operation.arguments()[0]));
          case ANNOTATION -> {
            if (operation.gate() == Gate.SHIFT_COORDS) {
              draft.shift(operation);
            }
          }
        }
      }
    }
  }

  /** Compares each moment with the last, and with one that is renewed ever more rarely. */
  private void undo(Repeat repeat) {
    int detectorsAfter = detectors;
    long described = targetsWalked;
    int lastReach = -1;
    Moment last = null;
    Moment distant = null;
    long moments = 0;
    for (long passes = repeat.times(); passes > 0; ) {
      undo(repeat.body());
      passes--;
      boolean shifts = detectors < detectorsAfter;
      long size = (long) sensitivity.size() + (shifts ? noise.detected.size() : 0);
      if (passes < 2 || DESCRIBING_PER_TARGET * (targetsWalked - described) < size) {
        continue;
      }
      described = targetsWalked;
      // While one detector stays in reach, errors only pile up, and no moment is like another.
      int reach = Math.max(sensitivity.lastDetector(), detectors - 1);
      if (shifts && reach == lastReach) {
        continue;
      }
      lastReach = reach;
      Moment now = moment(passes, shifts, reach);
      Moment like = isLike(now, last) ? last : isLike(now, distant) ? distant : null;
      if (like != null) {
        skip(repeat, now, like);
        return;
      }
      last = now;
      distant = Long.bitCount(++moments) == 1 ? now : distant;
    }
  }

  /** In a block without detectors, errors only merge, and so are no part of what recurs. */
  private Moment moment(long passesBefore, boolean shifts, int reach) {
    Object[] state = {sensitivity.describe(detectors), null};
    if (shifts) {
      draft.errors(noise.detected.removeAbove(reach));
      state[1] = noise.detected.describe(detectors);
    }
    return new Moment(
        state,
        passesBefore,
        detectors,
        sensitivity.outcomes(),
        draft.size(),
        noise.undetectedCount);
  }

  private static boolean isLike(Moment now, @Nullable Moment later) {
    return later != null && Arrays.deepEquals(now.state(), later.state());
  }

  /** Steps back over the rest of a block, whose passes repeat those from now until later. */
  private void skip(Repeat repeat, Moment now, Moment later) {
    long period = later.passesBefore() - now.passesBefore();
    int detectorsInPeriod = later.detectors() - now.detectors();
    long periods = now.passesBefore() / period;
    // Errors that merge from period to period need one more walk, which stands for those skipped.
    boolean merges =
        periods > 0 && (detectorsInPeriod == 0 || now.undetected() > later.undetected());
    long skipped = merges ? periods - 1 : periods;
    if (skipped > 0) {
      draft.fold(later.parts(), skipped + 1, detectors);
      int skippedDetectors = (int) (skipped * detectorsInPeriod);
      sensitivity.skip(skippedDetectors, (int) (skipped * (later.outcomes() - now.outcomes())));
      noise.detected.lowerDetectors(skippedDetectors);
      detectors -= skippedDetectors;
    }
    if (merges) {
      long detectedWeight = detectorsInPeriod == 0 ? periods : 1;
      noise.detectedWeight *= detectedWeight;
      noise.undetectedWeight *= periods;
      undo(repeat.body(), period);
      noise.detectedWeight /= detectedWeight;
      noise.undetectedWeight /= periods;
    }
    undo(repeat.body(), now.passesBefore() % period);
  }

  private void undo(List<Instruction> body, long passes) {
    for (long pass = 0; pass < passes; pass++) {
      undo(body);
    }
  }

  private void undoGates(Operation operation) {
    Gate gate = operation.gate();
    for (int at = operation.size() - gate.qubits(); at >= 0; at -= gate.qubits()) {
      int a = operation.target(at);
      int b = operation.target(at + gate.qubits() - 1);
      if (Target.isQubit(a) && Target.isQubit(b)) {
        sensitivity.undo(gate, a, b);
      } else {
        undoFeedback(a, b, gate.feedback(1));
        undoFeedback(b, a, gate.feedback(0));
      }
    }
  }

  /** A wrong outcome applies the Pauli wrongly. A sweep bit is never wrong. */
  private void undoFeedback(int control, int target, int letter) {
    if (Target.isRecord(control) && Target.isQubit(target)) {
      sensitivity.addToOutcome(Target.value(control), sensitivity.of(target, letter));
    }
  }

  private void undoProducts(Operation operation) {
    Gate gate = operation.gate();
    List<PauliProduct> products = operation.products();
    for (int at = products.size() - 1; at >= 0; at--) {
      PauliProduct product = products.get(at);
      int[] symptom = sensitivity.of(product);
      if (gate.isUnitary()) {
        sensitivity.addToAnticommuting(product, symptom);
        continue;
      }
      // The product stabilizes the state here, so whatever it would flip is random.
      if (symptom.length > 0) {
        throw Randomness.refusal(
            circuit, symptom, nameOf(operation) + " on qubit " + product.qubit(0));
      }
      if (gate.resets()) {
        sensitivity.undoReset(product.qubit(0));
      }
      if (gate.measures()) {
        int[] ofOutcome = sensitivity.undoOutcome();
        noise.add(operation.probability(), ofOutcome);
        sensitivity.addToAnticommuting(product, ofOutcome);
      }
    }
  }

  /** Steps back over the chain that ends here, and returns where it begins. */
  private int undoChain(List<Instruction> block, int end) {
    Deque<Operation> links = new ArrayDeque<>();
    for (int at = end; at >= 0 && block.get(at) instanceof Operation link; at--) {
      if (link.gate().kind() != Gate.Kind.CORRELATED) {
        break;
      }
      links.push(link);
      if (link.gate() == Gate.CORRELATED_ERROR) {
        noise.chain(List.copyOf(links));
        return at;
      }
    }
    throw new IllegalArgumentException(
        nameOf(links.getFirst())
            + " must directly follow another correlated error, for the two to be one channel.");
  }

  /** Makes the operation's outcomes and Paulis a part of a detector or an observable. */
  private void include(Operation operation, int target) {
    int[] symptom = {target};
    for (int at = 0; at < operation.size(); at++) {
      if (Target.isRecord(operation.target(at))) {
        sensitivity.addToOutcome(Target.value(operation.target(at)), symptom);
      }
    }
    if (operation.gate() == Gate.OBSERVABLE_INCLUDE) {
      sensitivity.addToAnticommuting(operation.products().get(0), symptom);
    }
  }
}
