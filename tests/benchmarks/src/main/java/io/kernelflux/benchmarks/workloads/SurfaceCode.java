package io.kernelflux.benchmarks.workloads;

import static java.util.stream.Collectors.joining;

import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.Gate;
import io.kernelflux.stabilizer.Tableau;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The rotated surface code, with its checks in reading order. */
final class SurfaceCode {
  private static final int CORNERS = 4;

  private final int distance;
  private final List<Check> checks = new ArrayList<>();

  /** A square of the lattice, by its top left corner. Those at the rim stick out. */
  private record Check(int left, int top, boolean isX) {}

  private SurfaceCode(int distance) {
    this.distance = distance;
    for (int y = -1; y < distance; y++) {
      for (int x = -1; x < distance; x++) {
        boolean isX = (x + y) % 2 == 0;
        int across = isX ? x : y;
        if (across >= 0 && across < distance - 1) {
          checks.add(new Check(x, y, isX));
        }
      }
    }
  }

  /** The stabilizers of the code with about so many qubits: a sparse input. */
  static Tableau near(int qubits) {
    SurfaceCode code = new SurfaceCode((int) Math.round(Math.sqrt(qubits)) | 1);
    return Tableau.parse(code.checks.stream().map(code::pauli).collect(joining("\n")));
  }

  /** A noiseless memory experiment with as many rounds as the distance. Data qubits come first. */
  static Circuit memory(int distance) {
    SurfaceCode code = new SurfaceCode(distance);
    int data = distance * distance;
    return Circuit.builder()
        .append(Gate.R, IntStream.range(0, data + code.checks.size()).toArray())
        .repeat(distance, code.round(data))
        .append(Gate.M, IntStream.range(0, data).toArray())
        .build();
  }

  private String pauli(Check check) {
    return IntStream.range(0, CORNERS)
        .map(step -> corner(check, step))
        .filter(qubit -> qubit >= 0)
        .mapToObj(qubit -> (check.isX() ? "X" : "Z") + qubit)
        .collect(joining("*"));
  }

  private Circuit round(int firstAncilla) {
    int[] ancillas = IntStream.range(firstAncilla, firstAncilla + checks.size()).toArray();
    int[] forX =
        Arrays.stream(ancillas).filter(each -> checks.get(each - firstAncilla).isX()).toArray();
    Circuit.Builder round = Circuit.builder().append(Gate.H, forX);
    for (int step = 0; step < CORNERS; step++) {
      IntStream.Builder pairs = IntStream.builder();
      for (int ancilla : ancillas) {
        Check check = checks.get(ancilla - firstAncilla);
        int qubit = corner(check, step);
        if (qubit >= 0) {
          pairs.add(check.isX() ? ancilla : qubit).add(check.isX() ? qubit : ancilla);
        }
      }
      round.append(Gate.CX, pairs.build().toArray());
    }
    return round.append(Gate.H, forX).append(Gate.MR, ancillas).build();
  }

  /** The qubit, or -1 off the lattice. X goes by rows and Z by columns, so the checks commute. */
  private int corner(Check check, int step) {
    int x = check.left() + (check.isX() ? step % 2 : step / 2);
    int y = check.top() + (check.isX() ? step / 2 : step % 2);
    return Math.min(x, y) >= 0 && Math.max(x, y) < distance ? y * distance + x : -1;
  }
}
