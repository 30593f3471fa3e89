package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.stabilizer.internal.elimination.Layout.GRAM;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PANEL;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_COUNT;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_EARLIER;
import static io.kernelflux.stabilizer.internal.elimination.Layout.PIVOT_EXPONENT;
import static io.kernelflux.stabilizer.internal.elimination.Tables.STRIDE;
import static io.kernelflux.stabilizer.internal.elimination.Tables.WORDS;

/**
 * Takes a row's word of the panel to its mask, and to the exponent of those pivots' product. Both
 * the mask and the Gram matrix times the mask are linear in the word, so each is a table for each
 * of its bytes.
 */
final class Selection implements AutoCloseable {
  private final long[] gram = new long[PANEL];
  private final long[] signImages = new long[PANEL];
  private int slot;

  /** Bit k of these is a bit of pivot k's exponent, which includes those of the earlier pivots. */
  private long ones;

  private long twos;

  /** The XOR of the images of these bits: a linear map applied once, without tables. */
  static long combine(long[] images, long bits) {
    long sum = 0;
    for (long left = bits; left != 0; left &= left - 1) {
      sum ^= images[Long.numberOfTrailingZeros(left)];
    }
    return sum;
  }

  /**
   * Takes room in {@link Tables} until it is closed.
   *
   * @param images the mask of a word with only that bit
   */
  Selection open(long[] images, int[] pivots, long[] pivotBits) {
    ones = 0;
    twos = 0;
    for (int k = 0; k < pivots[PIVOT_COUNT]; k++) {
      gram[k] = Layout.join(pivots[GRAM + 2 * k], pivots[GRAM + 2 * k + 1]);
      long earlier = pivotBits[PIVOT_EARLIER + k];
      int exponent = pivots[PIVOT_EXPONENT + k] + exponentOf(earlier, combine(gram, earlier));
      ones |= (exponent & 1L) << k;
      twos |= (exponent >> 1 & 1L) << k;
    }
    for (int bit = 0; bit < PANEL; bit++) {
      signImages[bit] = combine(gram, images[bit]);
    }
    slot = Tables.take(slot);
    fillTables(Tables.start(slot), images);
    fillTables(Tables.start(slot) + STRIDE, signImages);
    return this;
  }

  /** Replaces these rows' words, which begin at this place, and adds to their exponents. */
  void apply(long[] words, int at, int[] exponents, int from, int to) {
    int start = Tables.start(slot);
    for (int row = from; row < to; row++) {
      long word = words[at + row];
      if (word != 0) {
        long mask = 0;
        long signs = 0;
        for (int part = 0; part < Long.BYTES; part++) {
          int entry = start + part * 256 + ((int) (word >>> (8 * part)) & 255);
          mask ^= WORDS[entry];
          signs ^= WORDS[entry + STRIDE];
        }
        words[at + row] = mask;
        exponents[row] += exponentOf(mask, signs);
      }
    }
  }

  @Override
  public void close() {
    Tables.giveBack(slot);
  }

  private int exponentOf(long mask, long signs) {
    return Long.bitCount(mask & ones) + 2 * Long.bitCount(mask & (twos ^ signs));
  }

  /** In Gray code order, each four entries differ from the last four by one image. */
  private static void fillTables(int start, long[] images) {
    for (int part = 0; part < Long.BYTES; part++) {
      long first = images[8 * part];
      long second = images[8 * part + 1];
      long sum = 0;
      for (int step = 0; step < 64; step++) {
        int entry = start + part * 256 + ((step ^ step >> 1) & 63) * 4;
        WORDS[entry] = sum;
        WORDS[entry + 1] = sum ^ first;
        WORDS[entry + 2] = sum ^ second;
        WORDS[entry + 3] = sum ^ first ^ second;
        sum ^= images[8 * part + ((Integer.numberOfTrailingZeros(step + 1) + 2) & 7)];
      }
    }
  }
}
