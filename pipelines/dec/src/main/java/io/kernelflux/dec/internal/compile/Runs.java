package io.kernelflux.dec.internal.compile;

import io.kernelflux.ConstantArray;
import io.kernelflux.ElementType;
import java.util.Arrays;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A kernel's rows, cut into runs. A run begins with periods that fit a {@link Pattern}, each one
 * step from the last in every space. It ends with rows that do not, such as those at the boundary.
 *
 * <p>The rows are first cut into equal parts. Each of the kernel's indices takes one run from every
 * part, and those have equally many periods.
 *
 * @param table for each index and each part: where the run's periods end, where the run does, and
 *     the first period's shift in each space
 * @param irregularShare of all rows, those that are in no period
 */
record Runs(int indices, ConstantArray<int[]> table, double irregularShare) {
  /** For a run's periods, and again for its other rows. Threads share the work by runs. */
  private static final int MOST_ROWS = 1 << 12;

  /** Beginning a run takes about the time that so many rows save. */
  private static final int ROWS_TO_REPAY = 8;

  /** Empty unless most rows gain. */
  static Optional<Runs> of(Pattern pattern, int partCount) {
    Lattice.Period period = pattern.period(0);
    int[] afterModel = new int[pattern.spaces()];
    afterModel[0] = period.rows();
    if (!pattern.matcher().test(afterModel)) {
      return Optional.empty(); // Spares a graded mesh the walk.
    }
    Part[] parts = new Part[partCount];
    Arrays.setAll(parts, part -> new Part(pattern, part, partCount));
    IntStream.Builder table = IntStream.builder();
    int indices = 0;
    long irregular = 0;
    for (; !Stream.of(parts).allMatch(Part::isDone); indices++) {
      boolean isLopsided = Stream.of(parts).anyMatch(Part::isDone);
      Stream.of(parts).forEach(Part::beginRun);
      for (int rows = 0; rows < MOST_ROWS && allGoOn(parts); rows += period.rows()) {
        for (Part part : parts) {
          part.takePeriod();
        }
      }
      for (Part part : parts) {
        irregular += part.endRun(isLopsided, table);
      }
      if (irregular + (long) indices * ROWS_TO_REPAY > pattern.rows() / 2) {
        return Optional.empty();
      }
    }
    ConstantArray<int[]> entries = ConstantArray.of(ElementType.INT, table.build().toArray());
    return Optional.of(new Runs(indices, entries, (double) irregular / pattern.rows()));
  }

  private static boolean allGoOn(Part[] parts) {
    for (Part part : parts) {
      if (!part.fits || !Arrays.equals(part.shifts, part.expected)) {
        return false;
      }
    }
    return true;
  }

  /** Walks through one part's rows. */
  private static final class Part {
    private final Predicate<int[]> matcher;
    private final int model;
    private final int end;
    private final int[] steps;
    private final int[] shifts;
    private final int[] first;
    private final int[] expected;
    private int row;

    /** Whether a period begins at this row. If so, these are its shifts. */
    private boolean fits;

    Part(Pattern pattern, int number, int count) {
      matcher = pattern.matcher();
      model = pattern.period(0).first();
      end = (int) ((number + 1L) * pattern.rows() / count);
      steps =
          IntStream.range(0, pattern.spaces()).map(space -> pattern.period(space).rows()).toArray();
      shifts = new int[steps.length];
      first = new int[steps.length];
      expected = new int[steps.length];
      moveTo((int) ((long) number * pattern.rows() / count));
    }

    boolean isDone() {
      return row == end;
    }

    void beginRun() {
      System.arraycopy(shifts, 0, first, 0, shifts.length);
      System.arraycopy(shifts, 0, expected, 0, shifts.length);
    }

    void takePeriod() {
      for (int space = 0; space < steps.length; space++) {
        expected[space] += steps[space];
      }
      moveTo(row + steps[0]);
    }

    /** Takes the rows up to the next period, or any if another part is done. Returns how many. */
    int endRun(boolean anyRows, IntStream.Builder table) {
      int periodsEnd = row;
      while (!isDone() && (anyRows || !fits) && row - periodsEnd < MOST_ROWS) {
        moveTo(row + 1);
      }
      table.add(periodsEnd).add(row);
      Arrays.stream(first).forEach(table);
      return row - periodsEnd;
    }

    private void moveTo(int next) {
      row = next;
      shifts[0] = row - model;
      fits = row + steps[0] <= end && matcher.test(shifts);
    }
  }
}
