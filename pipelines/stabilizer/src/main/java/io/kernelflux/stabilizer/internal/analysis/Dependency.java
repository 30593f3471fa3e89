package io.kernelflux.stabilizer.internal.analysis;

import io.kernelflux.Job;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.internal.DeviceRows;
import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.elimination.Elimination;
import io.kernelflux.stabilizer.internal.elimination.Sweep;
import io.kernelflux.stabilizer.internal.text.SizeLimits;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Supplier;

/** Finds which rows depend on which, up to phases. */
public final class Dependency {
  private static final int Z = 1;

  private Dependency() {}

  /** The rows that are no product of earlier ones: the pivots of the transposed matrix of bits. */
  public static Supplier<int[]> firstIndependent(Job job, PackedRows tableau) {
    int words = PackedRows.wordsFor(tableau.qubits());
    // The x bits of a qubit and its z bits each become the z side of a row.
    PackedRows transposed = SizeLimits.allocate(2 * tableau.qubits(), tableau.rows());
    for (int word = 0; word < tableau.words().length; word++) {
      for (long left = tableau.words()[word]; left != 0; left &= left - 1) {
        int qubit = word % words * Long.SIZE + Long.numberOfTrailingZeros(left);
        transposed.set(2 * qubit + word / words % 2, Z, word / (2 * words));
      }
    }
    DeviceRows rows = DeviceRows.scratchCopy(job, transposed);
    Supplier<int[]> pivots =
        new Elimination(job, rows, CanonicalOptions.defaults().withPhases(false))
            .pass(Sweep.SIDES, rows)
            .run();
    return () -> Arrays.stream(pivots.get()).map(pivot -> pivot / 2).toArray();
  }

  /**
   * Of the chosen rows exactly one product must be the identity. Gives its rows, which it finds by
   * giving each a further qubit that marks it.
   */
  public static Supplier<List<Integer>> among(Job job, PackedRows tableau, int[] chosen) {
    int words = PackedRows.wordsFor(tableau.qubits());
    int firstMark = words * Long.SIZE;
    PackedRows marked = SizeLimits.allocate(chosen.length, firstMark + chosen.length);
    int markedWords = PackedRows.wordsFor(marked.qubits());
    for (int row = 0; row < chosen.length; row++) {
      for (int side = 0; side < 2; side++) {
        System.arraycopy(
            tableau.words(),
            (2 * chosen[row] + side) * words,
            marked.words(),
            (2 * row + side) * markedWords,
            words);
      }
      marked.set(row, Z, firstMark + row);
    }
    DeviceRows rows = DeviceRows.scratchCopy(job, marked);
    Supplier<int[]> unused =
        new Elimination(job, rows, CanonicalOptions.defaults().withPhases(false)).reduce(rows);
    // The last row of the standard form has nothing left but its marks.
    int marksLength = markedWords - words;
    Supplier<long[]> marks =
        job.read(rows.words(), rows.words().length() - marksLength, marksLength);
    return () ->
        BitSet.valueOf(marks.get()).stream().map(row -> chosen[row]).sorted().boxed().toList();
  }
}
