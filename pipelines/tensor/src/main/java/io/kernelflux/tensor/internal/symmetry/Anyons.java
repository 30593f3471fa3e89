package io.kernelflux.tensor.internal.symmetry;

import io.kernelflux.tensor.Complex;
import io.kernelflux.tensor.FusionRules;
import io.kernelflux.tensor.FusionRules.Braiding;
import java.util.List;
import java.util.Locale;

/** The built-in anyons. Each sector is its own dual, and is named by a word or a Greek letter. */
public abstract class Anyons implements FusionRules {
  private static final int UNIT = 0;

  private final String name;
  private final List<String> labels;
  private final List<String> letters;

  private Anyons(String name, List<String> labels, List<String> letters) {
    this.name = name;
    this.labels = labels;
    this.letters = letters;
  }

  @Override
  public String name() {
    return name;
  }

  @Override
  public Braiding braiding() {
    return Braiding.ANYONIC;
  }

  @Override
  public int sector(String label) {
    String lower = label.toLowerCase(Locale.ROOT);
    int sector = Math.max(labels.indexOf(lower), letters.indexOf(lower));
    if (sector < 0) {
      int last = labels.size() - 1;
      throw Labels.unknown(
          label, name, String.join(", ", labels.subList(0, last)) + " and " + labels.get(last));
    }
    return sector;
  }

  @Override
  public String label(int sector) {
    return labels.get(sector);
  }

  @Override
  public int dual(int sector) {
    return sector;
  }

  /** I and τ, with τ ⊗ τ = I + τ. */
  public static final class Fibonacci extends Anyons {
    private static final int TAU = 1;
    private static final double GOLDEN_RATIO = (1 + Math.sqrt(5)) / 2;

    public Fibonacci() {
      super("Fibonacci", List.of("I", "tau"), List.of("i", "τ"));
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

  /** I, σ and ψ, with σ ⊗ σ = I + ψ. */
  public static final class Ising extends Anyons {
    private static final int SIGMA = 1;
    private static final int PSI = 2;

    public Ising() {
      super("Ising", List.of("I", "sigma", "psi"), List.of("i", "σ", "ψ"));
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
}
