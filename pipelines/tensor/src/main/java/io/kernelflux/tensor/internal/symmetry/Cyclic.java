package io.kernelflux.tensor.internal.symmetry;

/** The integers modulo {@code order}. Order 1 is no symmetry at all. */
public record Cyclic(int order) implements AbelianGroup {
  public static final int MAX_ORDER = 1_000_000_000;

  public Cyclic {
    if (order < 1 || order > MAX_ORDER) {
      throw new IllegalArgumentException(
          "The order of a cyclic group is from 1 to 10^9, not " + order + ".");
    }
  }

  @Override
  public String name() {
    return order == 1 ? "Trivial" : "Z" + order;
  }

  @Override
  public int sector(String label) {
    return Labels.residue(label, order, name());
  }

  @Override
  public String label(int sector) {
    return Integer.toString(sector);
  }

  @Override
  public int dual(int sector) {
    return (order - sector) % order;
  }

  @Override
  public int[] fuse(int a, int b) {
    return new int[] {(a + b) % order};
  }
}
