package io.kernelflux.tensor.internal.symmetry;

import io.kernelflux.tensor.Complex;
import io.kernelflux.tensor.FusionRules;

/** Even, 0, and odd, 1. Two odd sectors anticommute. */
public record FermionParity() implements FusionRules {
  @Override
  public String name() {
    return "fZ2";
  }

  @Override
  public Braiding braiding() {
    return Braiding.FERMIONIC;
  }

  @Override
  public int sector(String label) {
    return Labels.residue(label, 2, name());
  }

  @Override
  public String label(int sector) {
    return Integer.toString(sector);
  }

  @Override
  public int dual(int sector) {
    return sector;
  }

  @Override
  public int[] fuse(int a, int b) {
    return new int[] {a ^ b};
  }

  @Override
  public Complex rSymbol(int a, int b, int c) {
    return new Complex(1 - 2 * (a & b), 0);
  }
}
