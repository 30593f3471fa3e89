package io.kernelflux.stabilizer.internal;

/** A matrix of 64 by 64 bits, with a word for each row. */
public final class BitSquare {
  private BitSquare() {}

  /** Swaps the two off-diagonal quarters of the matrix, and then of ever smaller squares. */
  public static void transpose(long[] matrix) {
    long low = 0xffffffffL;
    for (int size = Long.SIZE / 2; size > 0; size /= 2, low ^= low << size) {
      for (int row = 0; row < Long.SIZE; row = (row + size + 1) & ~size) {
        long differing = (matrix[row] >>> size ^ matrix[row + size]) & low;
        matrix[row] ^= differing << size;
        matrix[row + size] ^= differing;
      }
    }
  }
}
