package io.kernelflux.dec;

import java.util.List;
import java.util.Locale;

/**
 * What an expression compiles to, from {@link Dec#explain}. {@link #toString} is a table.
 *
 * @param steps in the order in which they run
 */
public record Explanation(List<Step> steps) {
  /**
   * A kernel, or a linear solve. The counts of a solve are those of one iteration.
   *
   * @param formula what it computes. {@code t0, t1...} are temporaries, and operators in square
   *     brackets are folded into one table
   * @param over what it has an index for, such as {@code 1200 edges}
   * @param solve whether it is a loop that runs until it converges
   * @param launches how many kernels it launches
   * @param bytesRead the size of every field and table that it reads, each counted once a launch
   * @param bytesWritten the size of what it writes
   * @param source the generated kernel; empty for a solve
   */
  public record Step(
      String formula,
      String over,
      boolean solve,
      int launches,
      long bytesRead,
      long bytesWritten,
      String source) {}

  public Explanation {
    steps = List.copyOf(steps);
  }

  /** Kernels launched by one evaluation, counting one iteration of each solve. */
  public int launches() {
    return steps.stream().mapToInt(Step::launches).sum();
  }

  /** Bytes read and written by one evaluation, counting one iteration of each solve. */
  public long bytes() {
    return steps.stream().mapToLong(step -> step.bytesRead() + step.bytesWritten()).sum();
  }

  @Override
  public String toString() {
    StringBuilder table = new StringBuilder(row("kernel", "over", "read", "written", "computes"));
    for (int i = 0; i < steps.size(); i++) {
      Step step = steps.get(i);
      String kind = step.solve() ? "solve" : String.valueOf(i + 1);
      table.append(
          row(
              kind,
              step.over(),
              grouped(step.bytesRead()),
              grouped(step.bytesWritten()),
              step.formula()));
    }
    table.append(launches()).append(launches() == 1 ? " launch, " : " launches, ");
    table.append(grouped(bytes())).append(" bytes moved");
    boolean solves = steps.stream().anyMatch(Step::solve);
    return table.append(solves ? ", counting one iteration of each solve" : "").toString();
  }

  private static String row(String kind, String over, String read, String written, String what) {
    return "%-6s  %-20s %13s %13s  %s\n".formatted(kind, over, read, written, what);
  }

  private static String grouped(long number) {
    return String.format(Locale.ROOT, "%,d", number);
  }
}
