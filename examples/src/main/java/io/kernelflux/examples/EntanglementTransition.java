package io.kernelflux.examples;

import static java.util.stream.IntStream.range;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Gate;
import io.kernelflux.stabilizer.LinePlot;
import io.kernelflux.stabilizer.Picture;
import io.kernelflux.stabilizer.Stabilizers;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.ToDoubleFunction;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * The entanglement transition of a monitored random circuit. Random Clifford gates entangle a ring
 * of qubits, and after each layer every qubit is measured with probability p. The mutual
 * information I3 of three quarters of the ring grows in size with the ring below a critical p, and
 * vanishes above it, so the curves of different rings cross there.
 */
public final class EntanglementTransition {
  private static final int LAYERS_PER_QUBIT = 4;
  private static final int SAMPLES_IN_FLIGHT = 8;
  private static final List<Gate> THIRDS_OF_A_TURN = List.of(Gate.I, Gate.C_XYZ, Gate.C_ZYX);
  private static final List<Gate> ONE_QUBIT_CLIFFORDS =
      Arrays.stream(Gate.values()).filter(gate -> gate.qubits() == 1 && gate.isUnitary()).toList();

  /** The mean of I3 in bits, and its standard error. */
  public record Point(int qubits, double rate, double mean, double error) {}

  private final Stabilizers stabilizers;
  private final int samples;

  public EntanglementTransition(Device device, int samples) {
    this.stabilizers = Stabilizers.on(device);
    this.samples = samples;
  }

  /** Emits a point for each size, a multiple of 4, and each rate. They repeat on any device. */
  public Flux<Point> scan(List<Integer> sizes, List<Double> rates) {
    return Flux.fromIterable(sizes)
        .concatMap(qubits -> Flux.fromIterable(rates).concatMap(rate -> average(qubits, rate)));
  }

  /** Draws a curve for each size. */
  public static Picture plot(List<Point> points) {
    LinePlot plot =
        LinePlot.titled("Entanglement transition of a monitored Clifford circuit")
            .withAxes("measurement rate p", "tripartite information I3 (bits)");
    for (int qubits : points.stream().mapToInt(Point::qubits).distinct().toArray()) {
      List<Point> curve = points.stream().filter(point -> point.qubits() == qubits).toList();
      plot =
          plot.withSeries(
              qubits + " qubits",
              column(curve, Point::rate),
              column(curve, Point::mean),
              column(curve, Point::error));
    }
    return plot.draw();
  }

  private Mono<Point> average(int qubits, double rate) {
    return Flux.range(0, samples)
        .map(sample -> Double.doubleToLongBits(rate) + ((long) qubits << 32) + sample)
        .flatMapSequential(seed -> sample(qubits, rate, seed), SAMPLES_IN_FLIGHT)
        .collectList()
        .map(
            values -> {
              double mean = values.stream().mapToDouble(value -> value).sum() / samples;
              double spread = values.stream().mapToDouble(v -> (v - mean) * (v - mean)).sum();
              return new Point(qubits, rate, mean, Math.sqrt(spread / (samples - 1) / samples));
            });
  }

  private Mono<Integer> sample(int qubits, double rate, long seed) {
    return Mono.fromCallable(() -> monitoredCircuit(qubits, rate, new SplittableRandom(seed)))
        .subscribeOn(Schedulers.parallel())
        .flatMap(circuit -> stabilizers.run(circuit, seed))
        .flatMap(run -> stabilizers.using(run.tableau(), EntanglementTransition::tripartite));
  }

  /** S(A) + S(B) + S(C) - S(AB) - S(AC) - S(BC) + S(ABC), with a bit for each quarter. */
  private static Mono<Integer> tripartite(DeviceTableau state) {
    int qubits = state.qubits();
    return Flux.range(1, 7)
        .flatMap(
            quarters ->
                state
                    .entropy(
                        range(0, qubits)
                            .filter(q -> (quarters >> (4 * q / qubits)) % 2 == 1)
                            .toArray())
                    .map(bits -> Integer.bitCount(quarters) == 2 ? -bits : bits))
        .reduce(0, Integer::sum);
  }

  private static Circuit monitoredCircuit(int qubits, double rate, SplittableRandom random) {
    Circuit.Builder circuit = Circuit.builder();
    for (int layer = 0; layer < LAYERS_PER_QUBIT * qubits; layer++) {
      for (int left = layer % 2; left < qubits; left += 2) {
        appendRandomGate(circuit, left, (left + 1) % qubits, random);
      }
      circuit.append(Gate.M, range(0, qubits).filter(q -> random.nextDouble() < rate).toArray());
    }
    return circuit.build();
  }

  /** Uniform over the two-qubit Cliffords, whose four classes have sizes 1 : 1 : 9 : 9. */
  private static void appendRandomGate(
      Circuit.Builder circuit, int a, int b, SplittableRandom random) {
    circuit
        .append(pick(ONE_QUBIT_CLIFFORDS, random), a)
        .append(pick(ONE_QUBIT_CLIFFORDS, random), b);
    int draw = random.nextInt(20);
    if (draw < 2) {
      circuit.append(draw == 0 ? Gate.II : Gate.SWAP, a, b);
    } else {
      circuit.append(draw < 11 ? Gate.CX : Gate.ISWAP, a, b);
      circuit.append(pick(THIRDS_OF_A_TURN, random), a).append(pick(THIRDS_OF_A_TURN, random), b);
    }
  }

  private static Gate pick(List<Gate> gates, SplittableRandom random) {
    return gates.get(random.nextInt(gates.size()));
  }

  private static double[] column(List<Point> points, ToDoubleFunction<Point> field) {
    return points.stream().mapToDouble(field).toArray();
  }

  /** Takes a device, the picture's file and the samples for each point; all have defaults. */
  public static void main(String[] args) {
    Path picture = Path.of(args.length > 1 ? args[1] : "entanglement-transition.png");
    int samples = args.length > 2 ? Integer.parseInt(args[2]) : 200;
    List<Double> rates = range(12, 21).mapToObj(percent -> percent / 100.0).toList();
    Flux.usingWhen(
            Devices.open(args.length > 0 ? args[0] : "auto"),
            device ->
                new EntanglementTransition(device, samples).scan(List.of(16, 32, 64, 128), rates),
            Device::close)
        .doOnNext(
            point ->
                System.out.printf(
                    "%3d qubits, p = %.2f: I3 = %6.2f +- %.2f%n",
                    point.qubits(), point.rate(), point.mean(), point.error()))
        .collectList()
        .flatMap(points -> plot(points).write(picture))
        .block();
  }
}
