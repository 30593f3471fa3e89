package io.kernelflux.stabilizer.internal.analysis;

import io.kernelflux.Job;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.internal.DeviceRows;
import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.QubitOrder;
import io.kernelflux.stabilizer.internal.elimination.Elimination;
import io.kernelflux.stabilizer.internal.elimination.Sweep;
import io.kernelflux.stabilizer.internal.text.SizeLimits;
import java.util.Arrays;
import java.util.function.Supplier;

/**
 * Reads destabilizers and logical operators off the Gottesman form, with its columns left in place.
 * Each qubit without a pivot has one logical pair.
 */
public final class LogicalBasis {
  private static final int X = 0;
  private static final int Z = 1;

  private final PackedRows form;
  private final int[] pivots;
  private final int[] order;
  private final int[] places;

  private LogicalBasis(PackedRows form, int[] pivots) {
    this.form = form;
    this.pivots = pivots;
    QubitOrder pivotsFirst =
        QubitOrder.startingWith(
            Arrays.stream(pivots).map(pivot -> pivot / 2).toArray(), form.qubits());
    this.order = pivotsFirst.qubits();
    this.places = pivotsFirst.inverse().qubits();
  }

  public static Supplier<LogicalBasis> of(Job job, DeviceRows tableau) {
    requireRoom(tableau);
    DeviceRows form = DeviceRows.scratch(job, tableau.rows(), tableau.qubits());
    Supplier<int[]> pivots =
        new Elimination(job, tableau, CanonicalOptions.defaults())
            .pass(Sweep.DISTINCT_SIDES, tableau)
            .into(form)
            .run();
    Supplier<PackedRows> rows = form.read(job);
    return () -> new LogicalBasis(rows.get(), pivots.get());
  }

  /** Refuses a code whose logical operators are sure to be too large. */
  public static void requireRoom(DeviceRows code) {
    int leastPairs = code.qubits() - code.rows();
    try {
      SizeLimits.checkRoom(Math.max(1, leastPairs), code.qubits());
    } catch (IllegalArgumentException tooLarge) {
      throw new IllegalArgumentException(
          "The code has at least %d logical qubits, each with a row for its X and its Z. %s"
              .formatted(leastPairs, tooLarge.getMessage()),
          tooLarge);
    }
  }

  public PackedRows stabilizers() {
    return form.first(pivots.length);
  }

  /** The letter that anticommutes with each pivot. */
  public PackedRows destabilizers() {
    PackedRows rows = identity(pivots.length);
    for (int row = 0; row < pivots.length; row++) {
      rows.set(row, opposite(row), pivots[row] / 2);
    }
    return rows;
  }

  public PackedRows logicalX() {
    return logicals(X);
  }

  public PackedRows logicalZ() {
    return logicals(Z);
  }

  /** A letter on a free qubit, times the destabilizer of each row that anticommutes with it. */
  private PackedRows logicals(int side) {
    int rank = pivots.length;
    int words = PackedRows.wordsFor(form.qubits());
    PackedRows rows = identity(form.qubits() - rank);
    long[] free = new long[words];
    for (int pair = 0; pair < rows.rows(); pair++) {
      int qubit = order[rank + pair];
      rows.set(pair, side, qubit);
      free[qubit / Long.SIZE] |= 1L << qubit;
    }
    for (int row = 0; row < rank; row++) {
      for (int word = 0; word < words; word++) {
        long met = form.words()[(2 * row + 1 - side) * words + word] & free[word];
        for (; met != 0; met &= met - 1) {
          int qubit = word * Long.SIZE + Long.numberOfTrailingZeros(met);
          rows.set(places[qubit] - rank, opposite(row), pivots[row] / 2);
        }
      }
    }
    return rows;
  }

  private int opposite(int row) {
    return 1 - pivots[row] % 2;
  }

  private PackedRows identity(int rows) {
    return rows == 0 ? form.first(0) : SizeLimits.allocate(rows, form.qubits());
  }
}
