package io.kernelflux.qec.internal.derivation;

import static java.util.stream.Collectors.joining;

import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.Gate;
import io.kernelflux.stabilizer.Instruction;
import io.kernelflux.stabilizer.Operation;
import io.kernelflux.stabilizer.Repeat;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Explains that detectors or observables are not deterministic. */
final class Randomness {
  private static final int MOST_NAMED = 8;

  /** How many detectors are still to be passed before the one that is sought. */
  private long toPass;

  private Randomness(int detector) {
    toPass = detector;
  }

  /**
   * Returns the error for a symptom that is random without any noise.
   *
   * @param cause begins a sentence, and names what anticommutes with the symptom's targets
   */
  static IllegalArgumentException refusal(Circuit circuit, int[] random, String cause) {
    String name =
        (random[0] < Symptoms.FIRST_OBSERVABLE ? "Detector " : "Observable ") + name(random[0]);
    Operation declared = new Randomness(random[0]).find(circuit.instructions());
    String place = declared == null || declared.line() == 0 ? "" : " of line " + declared.line();
    String others =
        Arrays.stream(random)
            .skip(1)
            .limit(MOST_NAMED)
            .mapToObj(Randomness::name)
            .collect(joining(", "));
    return new IllegalArgumentException(
        "%s%s is not deterministic: it is random even without noise. %s anticommutes with it%s%s."
            .formatted(
                name,
                place,
                cause,
                others.isEmpty() ? "" : ", and with " + others,
                random.length > MOST_NAMED + 1 ? " and more" : ""));
  }

  private static String name(int target) {
    return target < Symptoms.FIRST_OBSERVABLE
        ? "D" + target
        : "L" + (target - Symptoms.FIRST_OBSERVABLE);
  }

  /** Returns the detector if the block has it, or else passes the block's detectors. */
  private @Nullable Operation find(List<Instruction> block) {
    for (Instruction instruction : block) {
      if (instruction instanceof Repeat repeat) {
        long before = toPass;
        Operation found = find(repeat.body());
        long inPass = before - toPass;
        if (found != null) {
          return found;
        }
        if (before < repeat.times() * inPass) {
          toPass = before % inPass;
          return find(repeat.body());
        }
        toPass = before - repeat.times() * inPass;
      } else if (instruction instanceof Operation one
          && one.gate() == Gate.DETECTOR
          && toPass-- == 0) {
        return one;
      }
    }
    return null;
  }
}
