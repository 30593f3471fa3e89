package io.kernelflux.tensor.internal.symmetry;

import io.kernelflux.tensor.Complex;
import io.kernelflux.tensor.FusionRules;
import java.util.List;
import java.util.Locale;

/** The anyons I, σ and ψ, with σ ⊗ σ = I + ψ. */
public record Ising() implements FusionRules {
  private static final int UNIT = 0;
  private static final int SIGMA = 1;
  private static final int PSI = 2;
  private static final List<String> LABELS = List.of("I", "sigma", "psi");

  @Override
  public String name() {
    return "Ising";
  }

  @Override
  public Braiding braiding() {
    return Braiding.ANYONIC;
  }

  @Override
  public int sector(String label) {
    return switch (label.toLowerCase(Locale.ROOT)) {
      case "i" -> UNIT;
      case "sigma", "σ" -> SIGMA;
      case "psi", "ψ" -> PSI;
      default -> throw Labels.unknown(label, name(), "I, sigma and psi");
    };
  }

  @Override
  public String label(int sector) {
    return LABELS.get(sector);
  }

  @Override
  public int dual(int sector) {
    return sector;
  }

  @Override
  public int[] fuse(int a, int b) {
    if (a == SIGMA && b == SIGMA) {
      return new int[] {UNIT, PSI};
    }
    return new int[] {a == SIGMA || b == SIGMA ? SIGMA : a ^ b};
  }

  @Override
  public double dimension(int sector) {
    return sector == SIGMA ? Math.sqrt(2) : 1;
  }

  @Override
  public double fSymbol(int a, int b, int c, int d, int e, int f) {
    if (a != c || b != d || a == UNIT || b == UNIT) {
      return 1;
    }
    if (a != b) {
      return -1;
    }
    return a == PSI ? 1 : (e == PSI && f == PSI ? -1 : 1) / Math.sqrt(2);
  }

  @Override
  public Complex rSymbol(int a, int b, int c) {
    if (a == UNIT || b == UNIT) {
      return Complex.ONE;
    }
    if (a != b) {
      return new Complex(0, -1);
    }
    return a == PSI ? new Complex(-1, 0) : Complex.phase((c == UNIT ? -1 : 3) * Math.PI / 8);
  }
}
