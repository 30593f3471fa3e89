package io.kernelflux.tensor.internal.symmetry;

import io.kernelflux.tensor.internal.Ints;
import java.util.Arrays;

/** A sector of a {@link Product}: one of each factor. Ordered as blocks are. Immutable. */
public final class Sector implements Comparable<Sector> {
  private final int[] ranks;
  private final int hash;

  Sector(int[] ranks) {
    this.ranks = ranks;
    this.hash = Ints.hash(ranks);
  }

  /** The sector of one factor. */
  public int of(int factor) {
    return ranks[factor];
  }

  @Override
  public int compareTo(Sector other) {
    long difference = 0;
    for (int factor = 0; factor < ranks.length; factor++) {
      difference += (long) ranks[factor] - other.ranks[factor];
    }
    return difference != 0 ? Long.signum(difference) : Arrays.compare(ranks, other.ranks);
  }

  @Override
  public boolean equals(Object other) {
    return this == other
        || (other instanceof Sector that && hash == that.hash && Arrays.equals(ranks, that.ranks));
  }

  @Override
  public int hashCode() {
    return hash;
  }
}
