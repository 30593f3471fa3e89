package io.kernelflux.stabilizer.internal.simulation;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.stabilizer.internal.simulation.Layout.BAND_WORDS;

import io.kernelflux.GroupFunction.Group;

/** The twin of {@code collapse.kernel}. */
final class Collapse {
  private static final int NO_PIVOT = -1;

  private final int qubits;
  private final int rowWords;
  private final long[] columns;
  private final long[] targets;
  private final int[] letters;

  /**
   * The qubits on which the latest pivot's word of rows, or of destabilizers, has letters. Pivots
   * from that word add none, and in a code they come in long runs.
   */
  private int[] support = {};

  private int supportSize;
  private int supportedWord = NO_PIVOT;

  private Collapse(Group group) {
    qubits = group.scalar("qubits").intValue();
    rowWords = group.scalar("rowWords").intValue();
    columns = group.array("columns", LONG);
    targets = group.array("targets", LONG);
    letters = group.array("letters", INT);
  }

  static void run(Group group) {
    Collapse state = new Collapse(group);
    int[] agenda = group.array("agenda", INT);
    int[] operations = group.array("operations", INT);
    long key = group.scalar("key").longValue();
    for (int k = 0; k < agenda[Layout.MEASUREMENT_COUNT]; k++) {
      int qubit = operations[2 * (agenda[Layout.FIRST_MEASUREMENT] + k)] & Program.QUBIT_MASK;
      int pivot = state.firstAnticommuting(qubit);
      if (pivot != NO_PIVOT) {
        agenda[Layout.SURVEYED] = 0;
        state.collapse(qubit, pivot, Coins.toss(key, agenda[Layout.FIRST_COIN] + k));
      }
    }
  }

  private int firstAnticommuting(int qubit) {
    for (int band = 0; band < rowWords; band += BAND_WORDS) {
      int at = at(qubit, band);
      if (!hasAny(columns, at)) {
        continue;
      }
      for (int word = 0; word < Math.min(BAND_WORDS, rowWords - band); word++) {
        if (columns[at + word] != 0) {
          return Long.SIZE * (band + word) + Long.numberOfTrailingZeros(columns[at + word]);
        }
      }
    }
    return NO_PIVOT;
  }

  private void collapse(int qubit, int pivot, int outcome) {
    int word = pivot / Long.SIZE;
    long bit = 1L << pivot;
    for (int band = 0; band < targets.length; band += BAND_WORDS) {
      System.arraycopy(columns, at(qubit, band), targets, band, BAND_WORDS);
    }
    targets[word] &= ~bit;
    targets[rowWords + word] &= ~bit;

    int count = listLetters(word, pivot);
    int exponent = take(at(qubits, word), at(qubits, rowWords + word), pivot);
    for (int band = 0; band < targets.length; band += BAND_WORDS) {
      if (hasAny(targets, band)) {
        BandMath.CHOSEN.multiply(
            columns, at(0, band), at(qubits, band), targets, band, letters, count);
        addExponent(band, exponent);
      }
    }
    columns[at(qubit, word) + BAND_WORDS] |= bit;
    columns[at(qubits, word) + BAND_WORDS] |= bit & -outcome;
  }

  /** Moves the pivot to its destabilizer's place, and returns how many letters it has. */
  private int listLetters(int word, int pivot) {
    int row = at(0, word);
    int destabilizer = at(0, rowWords + word);
    if (word != supportedWord) {
      findSupport(row, destabilizer);
      supportedWord = word;
    }
    int count = 0;
    for (int k = 0; k < supportSize; k++) {
      int offset = 2 * BAND_WORDS * support[k];
      int letter = take(row + offset, destabilizer + offset, pivot);
      letters[count] = 4 * support[k] + letter;
      count += (letter | letter >> 1) & 1;
    }
    return count;
  }

  private void findSupport(int row, int destabilizer) {
    support = support.length == 0 ? new int[qubits] : support;
    int size = 0;
    for (int qubit = 0; qubit < qubits; qubit++) {
      int offset = 2 * BAND_WORDS * qubit;
      long any = both(row + offset) | both(destabilizer + offset);
      support[size] = qubit;
      size += (int) ((any | -any) >>> (Long.SIZE - 1));
    }
    supportSize = size;
  }

  private long both(int at) {
    return columns[at] | columns[at + BAND_WORDS];
  }

  private int take(int from, int to, int pivot) {
    long bit = 1L << pivot;
    long x = columns[from] & bit;
    long z = columns[from + BAND_WORDS] & bit;
    columns[from] ^= x;
    columns[from + BAND_WORDS] ^= z;
    columns[to] = (columns[to] & ~bit) | x;
    columns[to + BAND_WORDS] = (columns[to + BAND_WORDS] & ~bit) | z;
    return (int) ((x >>> pivot) + 2 * (z >>> pivot));
  }

  private static boolean hasAny(long[] rows, int band) {
    long any = 0;
    for (int word = 0; word < BAND_WORDS; word++) {
      any |= rows[band + word];
    }
    return any != 0;
  }

  private void addExponent(int band, int exponent) {
    int ones = at(qubits, band);
    for (int word = 0; word < BAND_WORDS; word++) {
      long rows = targets[band + word];
      long gained = rows & -(exponent & 1);
      columns[ones + BAND_WORDS + word] ^=
          (rows & -(exponent >> 1)) ^ (columns[ones + word] & gained);
      columns[ones + word] ^= gained;
    }
  }

  private int at(int qubit, int word) {
    return Layout.wordAt(qubits, qubit, word);
  }
}
