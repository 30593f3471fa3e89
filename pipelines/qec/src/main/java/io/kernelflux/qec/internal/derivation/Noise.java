package io.kernelflux.qec.internal.derivation;

import static io.kernelflux.qec.internal.derivation.Symptoms.NONE;

import io.kernelflux.stabilizer.Operation;
import io.kernelflux.stabilizer.Target;
import java.nio.IntBuffer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Turns noise into errors, and keeps those that noise earlier in the circuit may still merge with.
 */
final class Noise {
  /** The errors that flip a detector. */
  final Mechanisms detected = new Mechanisms();

  /** The errors that flip only observables. No shift of detectors changes them. */
  final Mechanisms undetected = new Mechanisms();

  /** For how many like errors a detected one stands, while passes of a block are skipped. */
  double detectedWeight = 1;

  double undetectedWeight = 1;

  /** How many errors have been added to {@link #undetected}. */
  long undetectedCount;

  private final Sensitivity sensitivity;
  private final Consumer<Operation> onApproximation;
  private final int[][] ofFirst = new int[4][];
  private final int[][] ofSecond = new int[4][];
  private int[] scratch = new int[64];

  Noise(Sensitivity sensitivity, Consumer<Operation> onApproximation) {
    this.sensitivity = sensitivity;
    this.onApproximation = onApproximation;
  }

  void add(double probability, int[] symptom) {
    add(probability, symptom, symptom.length);
  }

  /** Steps back over a channel on qubits or pairs, and over its heralds. */
  void channel(Operation noise) {
    double[] errors = Channels.independent(noise);
    double[] cases = noise.channel();
    int width = noise.gate().qubits();
    for (int at = noise.size() - width; at >= 0; at -= width) {
      // A herald acts as the identity of a second qubit that has a symptom.
      ofSecond[0] = noise.gate().measures() ? sensitivity.undoOutcome() : NONE;
      for (int letter = 0; letter < ofFirst.length; letter++) {
        ofFirst[letter] = sensitivity.of(Target.value(noise.target(at)), letter);
        if (width == 2) {
          ofSecond[letter] = sensitivity.of(noise.target(at + 1), letter);
        }
      }
      if (errors != null) {
        addIndependent(errors);
      } else {
        addDisjoint(noise, cases);
      }
    }
  }

  /** Adds a chain of correlated errors, given in the circuit's order. */
  void chain(List<Operation> links) {
    double noneYet = 1;
    int visible = 0;
    for (Operation link : links) {
      double probability = noneYet * link.probability();
      int[] symptom = sensitivity.of(link.products().get(0));
      add(probability, symptom);
      noneYet *= 1 - link.probability();
      visible += probability > 0 && symptom.length > 0 ? 1 : 0;
    }
    if (visible > 1) {
      onApproximation.accept(links.get(0));
    }
  }

  private void addIndependent(double[] errors) {
    for (int letters = 1; letters < errors.length; letters++) {
      if (errors[letters] > 0) {
        int[] first = ofFirst[letters & 3];
        int[] second = ofSecond[letters >> 2];
        if (scratch.length < first.length + second.length) {
          scratch = new int[2 * (first.length + second.length)];
        }
        add(errors[letters], scratch, Symptoms.sumInto(scratch, first, second));
      }
    }
  }

  /** Cases with one symptom add up exactly. Those with different ones are taken as independent. */
  private void addDisjoint(Operation noise, double[] cases) {
    Map<IntBuffer, Double> bySymptom = new LinkedHashMap<>();
    for (int letters = 0; letters < cases.length; letters++) {
      int[] symptom = Symptoms.sum(ofFirst[letters & 3], ofSecond[letters >> 2]);
      if (cases[letters] > 0 && symptom.length > 0) {
        bySymptom.merge(IntBuffer.wrap(symptom), cases[letters], Double::sum);
      }
    }
    if (bySymptom.size() > 1) {
      onApproximation.accept(noise);
    }
    bySymptom.forEach((symptom, probability) -> add(Math.min(1, probability), symptom.array()));
  }

  private void add(double probability, int[] symptom, int length) {
    if (length == 0 || probability == 0) {
      return;
    }
    if (symptom[0] < Symptoms.FIRST_OBSERVABLE) {
      detected.add(oddlyOften(probability, detectedWeight), symptom, length);
    } else {
      undetected.add(oddlyOften(probability, undetectedWeight), symptom, length);
      undetectedCount++;
    }
  }

  /** The probability that an error happens an odd number of times in so many tries. */
  private static double oddlyOften(double probability, double tries) {
    if (tries == 1) {
      return probability;
    }
    return probability < 0.5
        ? -Math.expm1(tries * Math.log1p(-2 * probability)) / 2
        : (1 - Math.pow(1 - 2 * probability, tries)) / 2;
  }
}
