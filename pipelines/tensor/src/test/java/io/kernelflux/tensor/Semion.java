package io.kernelflux.tensor;

import java.util.List;

/** Rules as a user would write them: an anyon that fuses with itself to nothing. */
class Semion implements FusionRules {
  private static final List<String> LABELS = List.of("1", "s");

  @Override
  public String name() {
    return "Semion";
  }

  @Override
  public Braiding braiding() {
    return Braiding.ANYONIC;
  }

  @Override
  public int sector(String label) {
    if (!LABELS.contains(label)) {
      throw new IllegalArgumentException("The semion's labels are 1 and s.");
    }
    return LABELS.indexOf(label);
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
    return new int[] {a ^ b};
  }

  @Override
  public double fSymbol(int a, int b, int c, int d, int e, int f) {
    return a * b * c == 1 ? -1 : 1;
  }

  @Override
  public Complex rSymbol(int a, int b, int c) {
    return a * b == 1 ? new Complex(0, 1) : Complex.ONE;
  }
}
