package io.kernelflux.tensor.internal.symmetry;

import io.kernelflux.tensor.Complex;
import io.kernelflux.tensor.FusionRules;
import java.util.Locale;

/** The anyons I and τ, with τ ⊗ τ = I + τ. */
public record Fibonacci() implements FusionRules {
  private static final int UNIT = 0;
  private static final int TAU = 1;
  private static final double GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

  @Override
  public String name() {
    return "Fibonacci";
  }

  @Override
  public Braiding braiding() {
    return Braiding.ANYONIC;
  }

  @Override
  public int sector(String label) {
    return switch (label.toLowerCase(Locale.ROOT)) {
      case "i" -> UNIT;
      case "tau", "τ" -> TAU;
      default -> throw Labels.unknown(label, name(), "I and tau");
    };
  }

  @Override
  public String label(int sector) {
    return sector == UNIT ? "I" : "tau";
  }

  @Override
  public int dual(int sector) {
    return sector;
  }

  @Override
  public int[] fuse(int a, int b) {
    return a == TAU && b == TAU ? new int[] {UNIT, TAU} : new int[] {a + b};
  }

  @Override
  public double dimension(int sector) {
    return sector == UNIT ? 1 : GOLDEN_RATIO;
  }

  @Override
  public double fSymbol(int a, int b, int c, int d, int e, int f) {
    if (a == UNIT || b == UNIT || c == UNIT || d == UNIT) {
      return 1;
    }
    if (e != f) {
      return 1 / Math.sqrt(GOLDEN_RATIO);
    }
    return (e == UNIT ? 1 : -1) / GOLDEN_RATIO;
  }

  @Override
  public Complex rSymbol(int a, int b, int c) {
    if (a == UNIT || b == UNIT) {
      return Complex.ONE;
    }
    return Complex.phase((c == UNIT ? 4 : -3) * Math.PI / 5);
  }
}
