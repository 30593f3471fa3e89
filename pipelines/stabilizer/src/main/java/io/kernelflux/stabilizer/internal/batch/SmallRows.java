package io.kernelflux.stabilizer.internal.batch;

import io.kernelflux.stabilizer.internal.PackedRows;

/**
 * A small tableau, laid out so that one pivot is applied to all rows by loops without branches,
 * which the JIT turns into vector code. Whether a row has a bit is a coin toss, so a branch on it
 * would cost more than the product that it skips.
 *
 * <p>A row is i^exponent X^x Z^z. In a product, the sign from moving the left factor's Zs past the
 * right factor's Xs is the parity of a word. Those words are gathered with XOR and counted once.
 */
final class SmallRows {
  private final int count;
  private final int half;

  /** For each of a row's x words and then its z words, that word of every row. */
  private final long[][] words;

  private final long[] exponents;
  private final long[] crossings;

  SmallRows(int count, int qubits, long[] packed, int firstWord, int[] phases, int firstRow) {
    this.count = count;
    half = PackedRows.wordsFor(qubits);
    words = new long[2 * half][];
    exponents = new long[count];
    crossings = new long[count];
    for (int w = 0; w < words.length; w++) {
      long[] word = new long[count];
      for (int row = 0; row < count; row++) {
        word[row] = packed[firstWord + row * words.length + w];
      }
      words[w] = word;
    }
    for (int row = 0; row < count; row++) {
      exponents[row] = (long) phases[firstRow + row] + ys(row);
    }
  }

  void store(long[] packed, int firstWord, int[] phases, int firstRow) {
    for (int w = 0; w < words.length; w++) {
      long[] word = words[w];
      for (int row = 0; row < count; row++) {
        packed[firstWord + row * words.length + w] = word[row];
      }
    }
    for (int row = 0; row < count; row++) {
      phases[firstRow + row] =
          ((int) exponents[row] + 2 * Long.bitCount(crossings[row]) - ys(row)) & 3;
    }
  }

  int count() {
    return count;
  }

  /** Every row's word that has this bit of a qubit: side 0 is x, and 1 is z. */
  long[] wordsWith(int side, int qubit) {
    return words[side * half + qubit / Long.SIZE];
  }

  /** Makes each row's mask all ones if its word has that bit, and else zero. */
  static void spread(long[] words, int bit, long[] masks) {
    for (int row = 0; row < masks.length; row++) {
      masks[row] = -(words[row] >>> bit & 1);
    }
  }

  void swap(int a, int b) {
    for (long[] word : words) {
      swap(word, a, b);
    }
    swap(exponents, a, b);
    swap(crossings, a, b);
  }

  /** Multiplies the pivot, from the left, into each row whose mask is all ones rather than zero. */
  void multiply(long[] masks, int pivot) {
    long exponent = exponents[pivot] + 2L * Long.bitCount(crossings[pivot]);
    add(exponents, exponent, masks);
    for (int w = 0; w < half; w++) {
      long x = words[w][pivot];
      long z = words[half + w][pivot];
      if ((x | z) != 0) {
        multiply(words[w], words[half + w], x, z, masks, crossings);
      }
    }
  }

  /** Makes qubit {@code order[j]} the j-th. */
  void reorder(int[] order) {
    long[][] old = words.clone();
    for (int w = 0; w < words.length; w++) {
      words[w] = new long[count];
    }
    for (int start = 0, end; start < order.length; start = end) {
      // Columns move in runs, which are long since both the pivots and the rest are rising.
      end = start + 1;
      while (end < order.length
          && order[end] == order[end - 1] + 1
          && end % 64 != 0
          && order[end] % 64 != 0) {
        end++;
      }
      long run = -1L >>> (start - end);
      for (int side = 0; side < 2; side++) {
        long[] from = old[side * half + order[start] / Long.SIZE];
        long[] to = wordsWith(side, start);
        for (int row = 0; row < count; row++) {
          to[row] |= (from[row] >>> order[start] & run) << start;
        }
      }
    }
  }

  private static void add(long[] sums, long term, long[] masks) {
    for (int row = 0; row < sums.length; row++) {
      sums[row] += term & masks[row];
    }
  }

  private static void multiply(
      long[] xs, long[] zs, long x, long z, long[] masks, long[] crossings) {
    for (int row = 0; row < xs.length; row++) {
      long mask = masks[row];
      long before = xs[row];
      crossings[row] ^= z & mask & before;
      xs[row] = before ^ (x & mask);
      zs[row] ^= z & mask;
    }
  }

  private int ys(int row) {
    int ys = 0;
    for (int w = 0; w < half; w++) {
      ys += Long.bitCount(words[w][row] & words[half + w][row]);
    }
    return ys;
  }

  private static void swap(long[] values, int a, int b) {
    long saved = values[a];
    values[a] = values[b];
    values[b] = saved;
  }
}
