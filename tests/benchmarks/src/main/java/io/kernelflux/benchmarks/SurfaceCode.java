package io.kernelflux.benchmarks;

import io.kernelflux.stabilizer.Tableau;
import java.util.StringJoiner;

/** A sparse input: the rotated surface code, with its checks in reading order. */
final class SurfaceCode {
  private SurfaceCode() {}

  static Tableau near(int qubits) {
    int distance = (int) Math.round(Math.sqrt(qubits)) | 1;
    StringJoiner rows = new StringJoiner("\n");
    for (int y = -1; y < distance; y++) {
      for (int x = -1; x < distance; x++) {
        boolean isX = (x + y) % 2 == 0;
        int across = isX ? x : y;
        if (across >= 0 && across < distance - 1) {
          rows.add(check(isX ? "X" : "Z", distance, x, y));
        }
      }
    }
    return Tableau.parse(rows.toString());
  }

  /** The corners of a square that lie on the lattice. */
  private static String check(String letter, int distance, int left, int top) {
    StringJoiner terms = new StringJoiner("*");
    for (int y = Math.max(top, 0); y < Math.min(top + 2, distance); y++) {
      for (int x = Math.max(left, 0); x < Math.min(left + 2, distance); x++) {
        terms.add(letter + (y * distance + x));
      }
    }
    return terms.toString();
  }
}
