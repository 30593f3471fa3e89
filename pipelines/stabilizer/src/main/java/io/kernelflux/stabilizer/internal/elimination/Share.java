package io.kernelflux.stabilizer.internal.elimination;

/**
 * One thread's part of a pass. The tiles' rows are laid end to end, each as long as its tile's
 * weight, and cut into equal parts. So threads finish together, and few tiles have their tables
 * built twice.
 */
final class Share {
  private final int[] first;
  private final int[] end;
  private int firstRow;
  private int endRow;

  Share(int[] weights, int rows, int index, int shares) {
    first = new int[weights.length];
    end = new int[weights.length];
    firstRow = rows;
    long total = 0;
    for (int weight : weights) {
      total += (long) weight * rows;
    }
    long before = 0;
    for (int tile = 0; tile < weights.length; tile++) {
      if (weights[tile] > 0) {
        first[tile] = clamp((total * index / shares - before) / weights[tile], rows);
        end[tile] = clamp((total * (index + 1) / shares - before) / weights[tile], rows);
        before += (long) weights[tile] * rows;
      }
      if (first[tile] < end[tile]) {
        firstRow = Math.min(firstRow, first[tile]);
        endRow = Math.max(endRow, end[tile]);
      }
    }
  }

  int firstRow(int tile) {
    return first[tile];
  }

  /** The lowest in any tile. */
  int firstRow() {
    return firstRow;
  }

  int endRow(int tile) {
    return end[tile];
  }

  /** The highest in any tile. */
  int endRow() {
    return endRow;
  }

  private static int clamp(long row, int rows) {
    return (int) Math.max(0, Math.min(row, rows));
  }
}
