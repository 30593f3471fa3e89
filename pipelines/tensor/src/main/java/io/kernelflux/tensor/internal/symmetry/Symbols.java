package io.kernelflux.tensor.internal.symmetry;

import io.kernelflux.tensor.Complex;
import io.kernelflux.tensor.FusionRules;

/** What follows from any fusion rules. */
public final class Symbols {
  public static final int UNIT = 0;

  private Symbols() {}

  /** Whether {@code c} is in {@code a ⊗ b}. */
  public static boolean fuses(FusionRules rules, int a, int b, int c) {
    for (int result : rules.fuse(a, b)) {
      if (result == c) {
        return true;
      }
    }
    return false;
  }

  /** The Frobenius-Schur phase κ. */
  public static double frobeniusSchur(FusionRules rules, int a) {
    return Math.signum(rules.fSymbol(a, rules.dual(a), a, a, UNIT, UNIT));
  }

  /** The twist θ. */
  public static Complex twist(FusionRules rules, int a) {
    if (rules.braiding() == FusionRules.Braiding.BOSONIC) {
      return Complex.ONE;
    }
    Complex sum = Complex.ZERO;
    for (int c : rules.fuse(a, a)) {
      sum = sum.plus(rules.rSymbol(a, a, c).times(rules.dimension(c) / rules.dimension(a)));
    }
    return sum;
  }
}
