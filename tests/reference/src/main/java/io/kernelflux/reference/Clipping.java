package io.kernelflux.reference;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The two passes of the clipped gauge, one qubit at a time. */
final class Clipping {
  private Clipping() {}

  static void fromTheLeft(PauliRows rows, List<Integer> pivots) {
    for (int qubit = 0; qubit < rows.qubits(); qubit++) {
      List<Integer> chosen = new ArrayList<>();
      for (int row : choose(rows, qubit, range(pivots.size(), rows.rows()))) {
        rows.swap(row, pivots.size());
        chosen.add(pivots.size());
        pivots.add(2 * qubit + chosen.size() - 1);
      }
      clean(rows, qubit, chosen, range(pivots.size(), rows.rows()));
    }
  }

  static void fromTheRight(PauliRows rows) {
    List<Integer> left = new ArrayList<>();
    range(0, rows.rows()).forEach(row -> left.add(rows.rows() - 1 - row));
    for (int qubit = rows.qubits() - 1; qubit >= 0; qubit--) {
      List<Integer> chosen = choose(rows, qubit, left);
      left.removeAll(chosen);
      clean(rows, qubit, chosen, left);
    }
  }

  /** The first candidate with a letter, and the first with another letter. */
  private static List<Integer> choose(PauliRows rows, int qubit, List<Integer> candidates) {
    List<Integer> chosen = new ArrayList<>();
    int firstLetter = 0;
    for (int row : candidates) {
      int letter = rows.letter(row, qubit);
      if (letter != 0 && letter != firstLetter && chosen.size() < 2) {
        chosen.add(row);
        firstLetter = letter;
      }
    }
    return chosen;
  }

  private static void clean(PauliRows rows, int qubit, List<Integer> chosen, List<Integer> others) {
    for (int row : others) {
      int letter = rows.letter(row, qubit);
      if (letter != 0 && (chosen.size() == 1 || letter != rows.letter(chosen.get(1), qubit))) {
        rows.multiply(row, chosen.get(0));
      }
      if (rows.letter(row, qubit) != 0) {
        rows.multiply(row, chosen.get(1));
      }
    }
  }

  private static List<Integer> range(int from, int to) {
    return IntStream.range(from, to).boxed().toList();
  }
}
