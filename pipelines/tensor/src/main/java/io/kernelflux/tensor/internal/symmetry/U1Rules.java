package io.kernelflux.tensor.internal.symmetry;

/** Integer and half-integer charges, ranked 0, 1/2, -1/2, 1, -1 and so on. */
public enum U1Rules implements AbelianGroup {
  U1;

  /** The charges of all the legs that a tensor may have then add up without overflow. */
  private static final int MAX_CHARGE = 1_000_000;

  @Override
  public int sector(String label) {
    long twice = Labels.twice(label).orElse(Long.MAX_VALUE);
    if (Math.abs(twice) > 2 * MAX_CHARGE) {
      throw Labels.unknown(label, name(), "0, 1/2, -1/2, 1, -1 and so on, up to " + MAX_CHARGE);
    }
    return rankOf((int) twice);
  }

  @Override
  public String label(int sector) {
    return Labels.halfOf(twiceCharge(sector));
  }

  @Override
  public int dual(int sector) {
    return rankOf(-twiceCharge(sector));
  }

  @Override
  public int[] fuse(int a, int b) {
    return new int[] {rankOf(twiceCharge(a) + twiceCharge(b))};
  }

  private static int rankOf(int twiceCharge) {
    return twiceCharge > 0 ? 2 * twiceCharge - 1 : -2 * twiceCharge;
  }

  private static int twiceCharge(int rank) {
    return rank % 2 == 1 ? (rank + 1) / 2 : -rank / 2;
  }
}
