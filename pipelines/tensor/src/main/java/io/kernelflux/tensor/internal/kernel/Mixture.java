package io.kernelflux.tensor.internal.kernel;

import io.kernelflux.tensor.internal.layout.Pair;
import io.kernelflux.tensor.internal.recoupling.Matrix;
import java.util.List;

/**
 * Target sub-blocks of equal extents, each a linear combination of the same sources.
 *
 * @param sources the offset and the pitch of each, in the order of the matrix's columns
 * @param targets in the order of its rows
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Mixture(int[] sources, List<Pair> targets, Matrix matrix) {
  public static Mixture of(List<Pair> sources, List<Pair> targets, Matrix matrix) {
    int[] places = new int[2 * sources.size()];
    for (int s = 0; s < sources.size(); s++) {
      places[2 * s] = sources.get(s).offset();
      places[2 * s + 1] = sources.get(s).pitch();
    }
    return new Mixture(places, targets, matrix);
  }

  int sourceCount() {
    return sources.length / 2;
  }

  /** How many sub-blocks a tile of it has in hand. */
  int width() {
    return Math.max(sourceCount(), targets.size());
  }

  boolean isOneToOne() {
    return sourceCount() == 1 && targets.size() == 1 && matrix.terms() == 1;
  }
}
