package io.kernelflux.stabilizer.internal.batch;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;

import io.kernelflux.GroupFunction.Group;
import io.kernelflux.stabilizer.Form;
import java.util.Arrays;

/** The twin of {@code reduce-batch.kernel}. */
final class ReduceBatch {
  private ReduceBatch() {}

  static void run(Group group) {
    int[] shapes = group.array("shapes", INT);
    int shape = Batch.SHAPE_LENGTH * group.index();
    int count = shapes[shape + Batch.ROWS];
    int qubits = shapes[shape + Batch.QUBITS];
    int firstWord = shapes[shape + Batch.FIRST_WORD];
    int firstRow = shapes[shape + Batch.FIRST_ROW];
    long[] words = group.array("words", LONG);
    int[] phases = group.array("phases", INT);
    Form form = Batch.FORMS.get(group.scalar("form").intValue());

    SmallRows rows = new SmallRows(count, qubits, words, firstWord, phases, firstRow);
    int[] found =
        form == Form.CLIPPED
            ? SmallClipping.reduce(rows, qubits)
            : SmallReduction.reduce(
                rows,
                qubits,
                form,
                group.array("listed", INT),
                group.scalar("listedCount").intValue());
    rows.store(words, firstWord, phases, firstRow);

    int[] pivots = group.array("pivots", INT);
    System.arraycopy(found, 0, pivots, firstRow, found.length);
    Arrays.fill(pivots, firstRow + found.length, firstRow + count, Batch.NO_PIVOT);
  }
}
