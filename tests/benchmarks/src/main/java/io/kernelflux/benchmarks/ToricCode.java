package io.kernelflux.benchmarks;

import io.kernelflux.stabilizer.Tableau;

/** A sparse input: Kitaev's code on a torus, with a qubit on each edge. */
final class ToricCode {
  private ToricCode() {}

  static Tableau near(int qubits) {
    int side = (int) Math.round(Math.sqrt(qubits / 2.0));
    StringBuilder rows = new StringBuilder();
    for (int y = 0; y < side; y++) {
      for (int x = 0; x < side; x++) {
        int across = edge(side, x, y, 0);
        int down = edge(side, x, y, 1);
        rows.append(row('X', across, down, edge(side, x - 1, y, 0), edge(side, x, y - 1, 1)));
        rows.append(row('Z', across, down, edge(side, x, y + 1, 0), edge(side, x + 1, y, 1)));
      }
    }
    return Tableau.parse(rows.toString());
  }

  private static int edge(int side, int x, int y, int direction) {
    return 2 * (Math.floorMod(y, side) * side + Math.floorMod(x, side)) + direction;
  }

  private static String row(char letter, int a, int b, int c, int d) {
    return "" + letter + a + '*' + letter + b + '*' + letter + c + '*' + letter + d + '\n';
  }
}
