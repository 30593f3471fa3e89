package io.kernelflux.tensor.internal.kernel;

import static io.kernelflux.tensor.internal.kernel.TwinTable.RUNS_COUNT;
import static io.kernelflux.tensor.internal.kernel.TwinTable.RUNS_LENGTH;
import static io.kernelflux.tensor.internal.kernel.TwinTable.RUNS_STARTS;

/** The numbers that a record of runs stands for. Mutable, for reuse. */
final class Pattern {
  int runs;

  /** How many numbers a run has. */
  int length;

  /** How far apart they lie. */
  final int stride;

  private final int[] plan;
  private final int parts;
  private int starts;

  /** Whether the record has lone elements, each of which is two runs of one number. */
  private boolean split;

  /**
   * For a buffer with that many parts to an element.
   *
   * @param interleaved whether the pattern has all parts of an element, or only the first
   */
  Pattern(int[] plan, int parts, boolean interleaved) {
    this.plan = plan;
    this.parts = parts;
    stride = interleaved ? 1 : parts;
  }

  void read(int record) {
    boolean both = stride < parts;
    split = both && plan[record + RUNS_LENGTH] == 1;
    runs = plan[record + RUNS_COUNT] * (split ? 2 : 1);
    length = plan[record + RUNS_LENGTH] * (both && !split ? 2 : 1);
    starts = record + RUNS_STARTS;
  }

  int size() {
    return runs * length;
  }

  /** Lists how far each run begins from the first number, in a sub-block of this pitch. */
  void spell(int pitch, int[] offsets) {
    if (!split) {
      for (int run = 0; run < runs; run++) {
        offsets[run] = offset(run, pitch);
      }
      return;
    }
    for (int element = 0; element < runs / 2; element++) {
      int offset = offset(element, pitch);
      offsets[2 * element] = offset;
      offsets[2 * element + 1] = offset + 1;
    }
  }

  /** The same for one of the record's own runs. */
  int offset(int run, int pitch) {
    return parts * (row(run) + pitch * column(run));
  }

  int row(int run) {
    return plan[starts + 2 * run];
  }

  int column(int run) {
    return plan[starts + 2 * run + 1];
  }
}
