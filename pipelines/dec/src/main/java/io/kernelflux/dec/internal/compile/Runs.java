package io.kernelflux.dec.internal.compile;

import io.kernelflux.ConstantArray;
import io.kernelflux.ElementType;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * A kernel's rows, cut into runs. A run begins with periods that fit a {@link Pattern}, each one
 * step from the last in every space. It ends with rows that do not, such as those at the boundary.
 *
 * @param table for each run: its first row, the row after its periods, and the first period's shift
 *     in each space but the rows' own. Last comes the number of rows
 * @param irregularShare of all rows, those that are in no period
 */
record Runs(int count, ConstantArray<int[]> table, double irregularShare) {
  /** Threads share the work by runs. */
  private static final int MOST_ROWS = 1 << 12;

  /** Beginning a run takes about the time that so many rows save. */
  private static final int ROWS_TO_REPAY = 8;

  /** Empty unless most rows gain. */
  static Optional<Runs> of(Pattern pattern) {
    int rows = pattern.rows();
    int period = pattern.period(0).rows();
    int[] steps = IntStream.range(0, pattern.spaces()).map(s -> pattern.period(s).rows()).toArray();
    int[] shifts = new int[steps.length];
    if (!pattern.fits(pattern.period(0).first() + period, shifts)) {
      return Optional.empty(); // Spares a graded mesh the walk.
    }
    IntStream.Builder table = IntStream.builder();
    int count = 0;
    int irregular = 0;
    for (int row = 0; row < rows; count++) {
      int first = row;
      int limit = Math.min(rows, first + MOST_ROWS);
      boolean fits = pattern.fits(row, shifts);
      int[] firstShifts = shifts.clone();
      for (int n = 0; fits && row < limit && areOn(firstShifts, n, steps, shifts); n++) {
        row += period;
        fits = pattern.fits(row, shifts);
      }
      table.add(first).add(row);
      Arrays.stream(firstShifts).skip(1).forEach(table);
      for (; !fits && row < limit; irregular++) {
        fits = pattern.fits(++row, shifts);
      }
      if (irregular + (long) count * ROWS_TO_REPAY > rows / 2) {
        return Optional.empty();
      }
    }
    ConstantArray<int[]> entries =
        ConstantArray.of(ElementType.INT, table.add(rows).build().toArray());
    return Optional.of(new Runs(count, entries, (double) irregular / rows));
  }

  /** Whether the shifts are n steps on from the first. */
  private static boolean areOn(int[] first, int n, int[] steps, int[] shifts) {
    for (int space = 0; space < shifts.length; space++) {
      if (shifts[space] != first[space] + n * steps[space]) {
        return false;
      }
    }
    return true;
  }
}
