package io.kernelflux.tensor.internal.symmetry;

import io.kernelflux.tensor.Complex;
import io.kernelflux.tensor.FusionRules;

/** Spins. A sector is twice its spin. */
public enum Su2Rules implements FusionRules {
  SU2;

  /** One exact 6j symbol of such spins takes about a millisecond. */
  private static final int MAX_SPIN = 500;

  @Override
  public Braiding braiding() {
    return Braiding.BOSONIC;
  }

  @Override
  public int sector(String label) {
    long twice = Labels.twice(label).orElse(-1);
    if (twice < 0 || twice > 2 * MAX_SPIN) {
      throw Labels.unknown(label, name(), "0, 1/2, 1, 3/2 and so on, up to " + MAX_SPIN);
    }
    return (int) twice;
  }

  @Override
  public String label(int sector) {
    return Labels.halfOf(sector);
  }

  @Override
  public int dual(int sector) {
    return sector;
  }

  @Override
  public int[] fuse(int a, int b) {
    int[] results = new int[Math.min(a, b) + 1];
    for (int i = 0; i < results.length; i++) {
      results[i] = Math.abs(a - b) + 2 * i;
    }
    return results;
  }

  @Override
  public double dimension(int sector) {
    return sector + 1;
  }

  @Override
  public double fSymbol(int a, int b, int c, int d, int e, int f) {
    if (a == 0 || b == 0 || c == 0) {
      return 1;
    }
    return sign(a + b + c + d) * Wigner.scaledSixJ(a, b, e, c, d, f, (e + 1L) * (f + 1));
  }

  @Override
  public Complex rSymbol(int a, int b, int c) {
    return new Complex(sign(a + b - c), 0);
  }

  @Override
  public double clebschGordan(int a, int b, int c, int stateA, int stateB, int stateC) {
    return Wigner.clebschGordan(a, b, c, stateA, stateB, stateC);
  }

  private static int sign(int twiceExponent) {
    return twiceExponent % 4 == 0 ? 1 : -1;
  }
}
