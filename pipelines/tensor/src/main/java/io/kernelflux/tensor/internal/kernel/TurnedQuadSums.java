package io.kernelflux.tensor.internal.kernel;

import static io.kernelflux.tensor.internal.kernel.TwinTable.QUADS_ACROSS;
import static io.kernelflux.tensor.internal.kernel.TwinTable.QUADS_ACROSS_COLUMN;
import static io.kernelflux.tensor.internal.kernel.TwinTable.QUADS_ACROSS_ROW;
import static io.kernelflux.tensor.internal.kernel.TwinTable.QUADS_DOWN_COLUMN;
import static io.kernelflux.tensor.internal.kernel.TwinTable.QUADS_DOWN_ROW;

/**
 * For a transposition. Two quads that lie side by side in the target make a block of four by two,
 * whose numbers share their addresses' arithmetic. The patterns list where rows of blocks begin.
 */
final class TurnedQuadSums implements QuadSums {
  private final Storage source;
  private final Storage target;
  private final Pattern from;
  private final Pattern to;

  private int across;
  private int acrossRow;
  private int acrossColumn;
  private int downRow;
  private int downColumn;

  TurnedQuadSums(Storage source, Storage target, Pattern from, Pattern to) {
    this.source = source;
    this.target = target;
    this.from = from;
    this.to = to;
  }

  void moveTo(int[] plan, int quads) {
    across = plan[quads + QUADS_ACROSS];
    acrossRow = plan[quads + QUADS_ACROSS_ROW];
    acrossColumn = plan[quads + QUADS_ACROSS_COLUMN];
    downRow = plan[quads + QUADS_DOWN_ROW];
    downColumn = plan[quads + QUADS_DOWN_COLUMN];
  }

  @Override
  public void write(Terms terms, int first, int pitch) {
    int down = downRow + pitch * downColumn;
    for (int run = 0; run < to.runs; run++) {
      int start = first + to.offset(run, pitch);
      if (terms.count() == 1) {
        int fromPitch = terms.pitches[0];
        move(
            terms.factors[0],
            terms.firsts[0] + from.offset(run, fromPitch),
            acrossRow + fromPitch * acrossColumn,
            start,
            down);
      } else {
        sum(terms, from.row(run), from.column(run), start, down);
      }
    }
  }

  private void move(double factor, int origin, int step, int start, int down) {
    int last = across - 2;
    for (int i = 0; ; i = Math.min(i + 2, last)) {
      int left = origin + i * step;
      int right = left + step;
      int at = start + i;
      put(at + 3 * down, factor * source.get(left + 3), factor * source.get(right + 3));
      put(at, factor * source.get(left), factor * source.get(right));
      put(at + down, factor * source.get(left + 1), factor * source.get(right + 1));
      put(at + 2 * down, factor * source.get(left + 2), factor * source.get(right + 2));
      if (i == last) {
        return;
      }
    }
  }

  private void sum(Terms terms, int firstRow, int firstColumn, int start, int down) {
    int last = across - 2;
    for (int i = 0; ; i = Math.min(i + 2, last)) {
      int row = firstRow + i * acrossRow;
      int column = firstColumn + i * acrossColumn;
      double left0 = 0;
      double left1 = 0;
      double left2 = 0;
      double left3 = 0;
      double right0 = 0;
      double right1 = 0;
      double right2 = 0;
      double right3 = 0;
      for (int k = 0; terms.pitches[k] != 0; k++) {
        double factor = terms.factors[k];
        int left = terms.firsts[k] + row + terms.pitches[k] * column;
        int right = left + acrossRow + terms.pitches[k] * acrossColumn;
        left3 += factor * source.get(left + 3);
        left0 += factor * source.get(left);
        left1 += factor * source.get(left + 1);
        left2 += factor * source.get(left + 2);
        right3 += factor * source.get(right + 3);
        right0 += factor * source.get(right);
        right1 += factor * source.get(right + 1);
        right2 += factor * source.get(right + 2);
      }
      put(start + i, left0, right0);
      put(start + i + down, left1, right1);
      put(start + i + 2 * down, left2, right2);
      put(start + i + 3 * down, left3, right3);
      if (i == last) {
        return;
      }
    }
  }

  private void put(int at, double left, double right) {
    target.set(at, left);
    target.set(at + 1, right);
  }
}
