package io.kernelflux.qec.internal.derivation;

import io.kernelflux.stabilizer.Operation;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Rewrites a channel, of whose cases at most one happens, as errors that happen independently.
 * Cases and errors are both indexed by their letters, as in {@link Operation#channel}.
 */
final class Channels {
  /** A probability that is negative by no more than this is 0 with a rounding error. */
  private static final double ROUNDING = 1e-14;

  private Channels() {}

  /**
   * Returns the independent errors for the channels that Stim converts exactly, or else null.
   *
   * @throws IllegalArgumentException for depolarizing beyond the fully mixed state
   */
  static double @Nullable [] independent(Operation noise) {
    return switch (noise.gate()) {
      case DEPOLARIZE1, DEPOLARIZE2 -> depolarizing(noise);
      case PAULI_CHANNEL_1 -> oneQubit(noise.channel());
      case PAULI_CHANNEL_2, HERALDED_ERASE, HERALDED_PAULI_CHANNEL_1 -> null;
      default -> noise.channel();
    };
  }

  /** Any Pauli anticommutes with half of the errors, and each of those damps it by 1 - 2q. */
  private static double[] depolarizing(Operation noise) {
    double[] errors = noise.channel();
    double mixed = (errors.length - 1.0) / errors.length;
    if (noise.probability() > mixed) {
      throw new IllegalArgumentException(
          "%s has the probability %s. Above %s, no independent errors can stand for it."
              .formatted(Derivation.nameOf(noise), noise.probability(), mixed));
    }
    double each = -Math.expm1(Math.log1p(-noise.probability() / mixed) * 2 / errors.length) / 2;
    Arrays.fill(errors, 1, errors.length, each);
    return errors;
  }

  private static double @Nullable [] oneQubit(double[] cases) {
    // Let the likeliest case happen for certain, and solve for the differences from it.
    cases[0] = Math.max(0, 1 - cases[1] - cases[2] - cases[3]);
    int likeliest = 0;
    for (int letter = 1; letter < cases.length; letter++) {
      likeliest = cases[letter] > cases[likeliest] ? letter : likeliest;
    }
    // How much the channel damps each letter, as a logarithm that is kept finite.
    double[] damping = new double[cases.length];
    for (int letter = 1; letter < cases.length; letter++) {
      int next = letter % 3 + 1;
      double flipped = cases[next ^ likeliest] + cases[next ^ letter ^ likeliest];
      damping[letter] = Math.max(Math.log1p(-2 * flipped), Math.log(Double.MIN_NORMAL));
    }
    double[] errors = new double[cases.length];
    for (int letter = 1; letter < cases.length; letter++) {
      int next = letter % 3 + 1;
      double error =
          -Math.expm1((damping[next] + damping[next ^ letter] - damping[letter]) / 2) / 2;
      if (!(error >= -ROUNDING)) {
        return null;
      }
      error = error < ROUNDING * (1 - cases[likeliest]) ? 0 : error;
      errors[letter] = letter == likeliest ? 1 - error : error;
    }
    return errors;
  }
}
