package io.kernelflux.examples;

import static java.util.stream.IntStream.range;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.qec.Experiment;
import io.kernelflux.qec.TallyCollector;
import io.kernelflux.qec.TallyFiles;
import io.kernelflux.qec.ThresholdPlot;
import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Gate;
import io.kernelflux.stabilizer.Logicals;
import io.kernelflux.stabilizer.Operation;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.Target;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.IntBinaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import reactor.core.publisher.Flux;

/**
 * From the polynomials of bivariate bicycle codes to their threshold plot. The codes and their
 * cycle of seven layers of gates are those of Bravyi et al., "High-threshold and low-overhead
 * fault-tolerant quantum memory" (2024).
 *
 * <p>Each cell of a torus has four qubits: a left and a right one for data, and one each to measure
 * an X check and a Z check. The terms of A = x³ + y + y² and of B = y³ + x + x² are steps on the
 * torus. An X check has the left qubits at A's steps and the right ones at B's; a Z check has the
 * right qubits at A's steps backwards, and the left ones at B's.
 */
public record BicycleThreshold(int width, int height, int rounds) {
  private static final int[][] TERMS = {{3, 0}, {0, 1}, {0, 2}, {0, 3}, {1, 0}, {2, 0}};

  private static final int IDLE = -1;

  /** The term whose qubit a check meets in each layer. In this order the checks commute. */
  private static final int[] X_TERMS = {IDLE, 1, 4, 3, 5, 0, 2};

  private static final int[] Z_TERMS = {0, 2, 3, 4, 5, 1, IDLE};

  /** Finds the logical operators on the device, and makes a memory experiment for each noise. */
  public Flux<Experiment> experiments(Device device, List<Double> noises) {
    return Stabilizers.on(device)
        .using(checks(), DeviceTableau::logicals)
        .map(Logicals::logicalZ)
        .flatMapMany(logicals -> Flux.fromIterable(noises).map(p -> experiment(logicals, p)));
  }

  private Experiment experiment(Tableau logicals, double p) {
    String code = "[[%d, %d]]".formatted(2 * cells(), logicals.rows());
    Map<String, Object> metadata = Map.of("code", code, "rounds", rounds, "p", p);
    return new Experiment(code, memory(logicals, p), metadata);
  }

  private Tableau checks() {
    StringBuilder rows = new StringBuilder();
    for (int cell = 0; cell < cells(); cell++) {
      rows.append(product("X", cell, this::ofXCheck)).append(product("Z", cell, this::ofZCheck));
    }
    return Tableau.parse(rows.toString());
  }

  private static String product(String letter, int cell, IntBinaryOperator qubit) {
    return range(0, TERMS.length)
        .mapToObj(term -> letter + qubit.applyAsInt(cell, term))
        .collect(Collectors.joining("*", "", "\n"));
  }

  /** Keeps |0...0&gt; for some rounds. Only the Z checks see the errors that can flip it. */
  private Circuit memory(Tableau logicals, double p) {
    int data = 2 * cells();
    Circuit.Builder first = Circuit.builder();
    noisy(first, Gate.R, Gate.X_ERROR, p, range(0, data).toArray()).append(round(p));
    Circuit.Builder next = Circuit.builder().append(round(p));
    Circuit.Builder last = Circuit.builder().append(Gate.M, range(0, data).toArray());
    for (int cell : range(0, cells()).toArray()) {
      int back = cells() - cell;
      first.append(parity(Gate.DETECTOR, 0, IntStream.of(back)));
      next.append(parity(Gate.DETECTOR, 0, IntStream.of(back, back + 2 * cells())));
      IntStream qubits = range(0, TERMS.length).map(term -> data - ofZCheck(cell, term));
      last.append(parity(Gate.DETECTOR, 0, IntStream.concat(qubits, IntStream.of(back + data))));
    }
    for (int k = 0; k < logicals.rows(); k++) {
      int row = k;
      IntStream qubits = range(0, data).filter(qubit -> logicals.letter(row, qubit) == 'Z');
      last.append(parity(Gate.OBSERVABLE_INCLUDE, k, qubits.map(qubit -> data - qubit)));
    }
    return first.repeat(rounds - 1, next.build()).append(last.build()).build();
  }

  /** Every gate, reset, measurement and wait of a data qubit fails with probability p. */
  private Circuit round(double p) {
    int[] xChecks = range(2 * cells(), 3 * cells()).toArray();
    int[] zChecks = range(3 * cells(), 4 * cells()).toArray();
    Circuit.Builder round = Circuit.builder();
    noisy(round, Gate.RX, Gate.Z_ERROR, p, xChecks);
    noisy(round, Gate.R, Gate.X_ERROR, p, zChecks);
    for (int layer = 0; layer < X_TERMS.length; layer++) {
      IntStream.Builder pairs = IntStream.builder();
      for (int cell = 0; cell < cells(); cell++) {
        if (X_TERMS[layer] != IDLE) {
          pairs.add(xChecks[cell]).add(ofXCheck(cell, X_TERMS[layer]));
        }
        if (Z_TERMS[layer] != IDLE) {
          pairs.add(ofZCheck(cell, Z_TERMS[layer])).add(zChecks[cell]);
        }
      }
      noisy(round, Gate.CX, Gate.DEPOLARIZE2, p, pairs.build().toArray());
    }
    // Each data qubit waits in the first or the last layer, and again during the measurements.
    int[] data = range(0, 2 * cells()).toArray();
    Operation wait = new Operation(Gate.DEPOLARIZE1, new double[] {p}, data);
    return round
        .append(wait)
        .append(wait)
        .append(new Operation(Gate.MX, new double[] {p}, xChecks))
        .append(new Operation(Gate.M, new double[] {p}, zChecks))
        .build();
  }

  private static Circuit.Builder noisy(
      Circuit.Builder circuit, Gate gate, Gate noise, double p, int[] targets) {
    return circuit.append(gate, targets).append(new Operation(noise, new double[] {p}, targets));
  }

  /** A detector, or a part of an observable, of the measurements so many places back. */
  private static Operation parity(Gate gate, int number, IntStream lookbacks) {
    return new Operation(gate, new double[] {number}, lookbacks.map(Target::record).toArray());
  }

  private int ofXCheck(int cell, int term) {
    return moved(cell, term, 1) + (term < 3 ? 0 : cells());
  }

  private int ofZCheck(int cell, int term) {
    return moved(cell, term, -1) + (term < 3 ? cells() : 0);
  }

  private int moved(int cell, int term, int direction) {
    int x = Math.floorMod(cell / height + direction * TERMS[term][0], width);
    return x * height + Math.floorMod(cell + direction * TERMS[term][1], height);
  }

  private int cells() {
    return width * height;
  }

  /** Takes a device and a folder for the counts and the plot. After a kill, run it again. */
  public static void main(String[] args) {
    Path folder = Path.of(args.length > 1 ? args[1] : "");
    List<Double> noises = List.of(0.003, 0.004, 0.005, 0.006);
    TallyCollector collector =
        TallyCollector.untilErrors(50)
            .withMaxShots(50_000)
            .resumingFrom(folder.resolve("bicycle-threshold.csv"));
    Flux.usingWhen(
            Devices.open(args.length > 0 ? args[0] : "auto"),
            device ->
                Flux.just(new BicycleThreshold(6, 6, 6), new BicycleThreshold(12, 6, 12))
                    .concatMap(code -> code.experiments(device, noises))
                    .collectList()
                    .flatMapMany(experiments -> collector.collect(device, experiments)),
            Device::close)
        .doOnNext(progress -> System.out.printf("%3.0f%%\r", 100 * progress.fraction()))
        .last()
        .map(TallyCollector.Progress::tallies)
        .doOnNext(tallies -> System.out.print(TallyFiles.toCsv(tallies)))
        .flatMap(
            tallies -> ThresholdPlot.of(tallies).write(folder.resolve("bicycle-threshold.png")))
        .block();
  }
}
