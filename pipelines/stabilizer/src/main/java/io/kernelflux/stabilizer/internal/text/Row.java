package io.kernelflux.stabilizer.internal.text;

import io.kernelflux.stabilizer.internal.PackedRows;
import java.util.Arrays;

/** The row being read. Its words are zero outside [firstWord, endWord). */
final class Row {
  /** The power of i in a·b, at index 4a + b, where a letter is its x bit plus twice its z bit. */
  private static final int[] PRODUCT_PHASE = {0, 0, 0, 0, 0, 0, 3, 1, 0, 1, 0, 3, 0, 3, 1, 0};

  private long[] x = new long[1];
  private long[] z = new long[1];
  private int firstWord;
  private int width;
  private int phase;

  /** Starts again as a bare phase. */
  void reset(int newPhase) {
    if (width > 0) {
      Arrays.fill(x, firstWord, endWord(), 0);
      Arrays.fill(z, firstWord, endWord(), 0);
    }
    firstWord = Integer.MAX_VALUE;
    width = 0;
    phase = newPhase;
  }

  /** Appends from 1 to 64 letters to a row whose width is a multiple of 64. */
  void append(long xBits, long zBits, int letters) {
    int word = width / 64;
    include(word);
    long kept = -1L >>> -letters;
    x[word] = xBits & kept;
    z[word] = zBits & kept;
    width += letters;
  }

  /** Multiplies the row on the right by one letter, given as its x bit plus twice its z bit. */
  void multiply(int letter, int qubit) {
    int word = qubit / 64;
    include(word);
    phase = (phase + PRODUCT_PHASE[4 * letter(qubit) + letter]) % 4;
    x[word] ^= (long) (letter & 1) << qubit;
    z[word] ^= (long) (letter >>> 1) << qubit;
    width = Math.max(width, qubit + 1);
  }

  int letter(int qubit) {
    return (int) (((x[qubit / 64] >>> qubit) & 1) + 2 * ((z[qubit / 64] >>> qubit) & 1));
  }

  int phase() {
    return phase;
  }

  int width() {
    return width;
  }

  /** Queues the row, leaving out the identity words on either side of a sparse one. */
  void saveTo(WordQueue queue) {
    int words = endWord() - firstWord;
    queue.add(((long) firstWord << 32) | ((long) words << 2) | phase);
    queue.add(x, firstWord, words);
    queue.add(z, firstWord, words);
  }

  /** Takes what {@link #saveTo} queued and makes it a row of {@code tableau}. */
  static void restore(WordQueue queue, PackedRows tableau, int row) {
    long header = queue.remove();
    int half = PackedRows.wordsFor(tableau.qubits());
    int start = 2 * half * row + (int) (header >>> 32);
    int words = (int) header >>> 2;
    tableau.phases()[row] = (int) header & 3;
    queue.remove(tableau.words(), start, words);
    queue.remove(tableau.words(), start + half, words);
  }

  private int endWord() {
    return PackedRows.wordsFor(width);
  }

  private void include(int word) {
    firstWord = Math.min(firstWord, word);
    if (word >= x.length) {
      int length = Math.max(word + 1, 2 * x.length);
      x = Arrays.copyOf(x, length);
      z = Arrays.copyOf(z, length);
    }
  }
}
