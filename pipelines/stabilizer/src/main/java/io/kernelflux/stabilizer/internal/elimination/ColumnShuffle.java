package io.kernelflux.stabilizer.internal.elimination;

import io.kernelflux.stabilizer.internal.QubitOrder;
import java.util.Arrays;

/** Reorders the qubits of packed rows in place. */
interface ColumnShuffle {
  /** For up to 64 rows. */
  void apply(long[] packed, int firstRow, int rows);

  /** Takes the runs of a {@link QubitOrder}, which spare ints may follow. */
  static ColumnShuffle of(int[] table, int step, Band band) {
    int count = 1;
    while (table[2 * count - 2] != QubitOrder.NO_END) {
      count++;
    }
    int[] runs = Arrays.copyOf(table, 2 * count);
    int places = Long.SIZE * band.words();
    // Copying a run in one row costs about as much as transposing one column of 64 rows.
    return step < 0 || (long) count * Math.min(band.rows(), Layout.CHUNK) <= 2L * places
        ? new CopyingShuffle(runs, step, band.words())
        : new TransposingShuffle(new QubitOrder(runs, step, places, places).qubits());
  }
}
