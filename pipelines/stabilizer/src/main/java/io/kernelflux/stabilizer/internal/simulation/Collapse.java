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
        state.collapse(qubit, pivot, Coins.toss(key, agenda[Layout.FIRST_COIN] + k));
      }
    }
  }

  private int firstAnticommuting(int qubit) {
    for (int word = 0; word < rowWords; word++) {
      long rows = columns[at(qubit, word)];
      if (rows != 0) {
        return Long.SIZE * word + Long.numberOfTrailingZeros(rows);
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
      if (hasTarget(band)) {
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
    int count = 0;
    for (int qubit = 0; qubit < qubits; qubit++) {
      int offset = 2 * BAND_WORDS * qubit;
      int letter = take(row + offset, destabilizer + offset, pivot);
      letters[count] = 4 * qubit + letter;
      count += (letter | letter >> 1) & 1;
    }
    return count;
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

  private boolean hasTarget(int band) {
    long any = 0;
    for (int word = band; word < band + BAND_WORDS; word++) {
      any |= targets[word];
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
