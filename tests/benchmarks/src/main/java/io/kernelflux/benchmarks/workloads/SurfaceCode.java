package io.kernelflux.benchmarks.workloads;

import static java.util.stream.Collectors.joining;

import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.Gate;
import io.kernelflux.stabilizer.Operation;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.Target;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** The rotated surface code, with its checks in reading order. */
public final class SurfaceCode {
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
        .repeat(distance, code.round(data, 0).withoutNoise())
        .append(Gate.M, IntStream.range(0, data).toArray())
        .build();
  }

  /**
   * The same with detectors, an observable, and the noise of Stim's generator: before each round
   * and measurement, and after each gate and reset.
   */
  public static Circuit noisyMemory(int distance, double noise) {
    SurfaceCode code = new SurfaceCode(distance);
    int data = distance * distance;
    int checks = code.checks.size();
    int[] all = IntStream.range(0, data + checks).toArray();
    int[] dataQubits = Arrays.copyOf(all, data);
    Circuit round = code.round(data, noise);
    Circuit.Builder start = Circuit.builder().append(Gate.R, all);
    start.append(noisy(Gate.X_ERROR, noise, all)).append(round);
    Circuit.Builder middle = Circuit.builder().append(round);
    Circuit.Builder end = Circuit.builder().append(noisy(Gate.X_ERROR, noise, dataQubits));
    end.append(Gate.M, dataQubits);
    for (int back = checks; back > 0; back--) {
      Check check = code.checks.get(checks - back);
      middle.append(detector(IntStream.of(back, back + checks)));
      if (!check.isX()) {
        start.append(detector(IntStream.of(back)));
        IntStream corners = code.qubitsOf(check).map(qubit -> data - qubit);
        end.append(detector(IntStream.concat(corners, IntStream.of(data + back))));
      }
    }
    int[] topRow = IntStream.range(0, distance).map(qubit -> Target.record(data - qubit)).toArray();
    end.append(new Operation(Gate.OBSERVABLE_INCLUDE, new double[] {0}, topRow));
    return start.repeat(distance - 1, middle.build()).append(end.build()).build();
  }

  private static Operation noisy(Gate gate, double probability, int[] qubits) {
    return new Operation(gate, new double[] {probability}, qubits);
  }

  private static Operation detector(IntStream lookbacks) {
    return new Operation(Gate.DETECTOR, new double[0], lookbacks.map(Target::record).toArray());
  }

  private IntStream qubitsOf(Check check) {
    return IntStream.range(0, CORNERS).map(step -> corner(check, step)).filter(qubit -> qubit >= 0);
  }

  private String pauli(Check check) {
    return qubitsOf(check)
        .mapToObj(qubit -> (check.isX() ? "X" : "Z") + qubit)
        .collect(joining("*"));
  }

  private Circuit round(int firstAncilla, double noise) {
    int[] ancillas = IntStream.range(firstAncilla, firstAncilla + checks.size()).toArray();
    int[] forX =
        Arrays.stream(ancillas).filter(each -> checks.get(each - firstAncilla).isX()).toArray();
    Circuit turn =
        Circuit.builder().append(Gate.H, forX).append(noisy(Gate.DEPOLARIZE1, noise, forX)).build();
    int[] data = IntStream.range(0, firstAncilla).toArray();
    Circuit.Builder round =
        Circuit.builder().append(noisy(Gate.DEPOLARIZE1, noise, data)).append(turn);
    for (int step = 0; step < CORNERS; step++) {
      IntStream.Builder pairs = IntStream.builder();
      for (int ancilla : ancillas) {
        Check check = checks.get(ancilla - firstAncilla);
        int qubit = corner(check, step);
        if (qubit >= 0) {
          pairs.add(check.isX() ? ancilla : qubit).add(check.isX() ? qubit : ancilla);
        }
      }
      int[] targets = pairs.build().toArray();
      round.append(Gate.CX, targets).append(noisy(Gate.DEPOLARIZE2, noise, targets));
    }
    Operation flips = noisy(Gate.X_ERROR, noise, ancillas);
    return round.append(turn).append(flips).append(Gate.MR, ancillas).append(flips).build();
  }

  /** The qubit, or -1 off the lattice. X goes by rows and Z by columns, so the checks commute. */
  private int corner(Check check, int step) {
    int x = check.left() + (check.isX() ? step % 2 : step / 2);
    int y = check.top() + (check.isX() ? step / 2 : step % 2);
    return Math.min(x, y) >= 0 && Math.max(x, y) < distance ? y * distance + x : -1;
  }
}
