package io.kernelflux.stabilizer;

import io.kernelflux.Device;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Job;
import io.kernelflux.internal.choice.DeviceChoice;
import io.kernelflux.internal.host.Heap;
import io.kernelflux.stabilizer.internal.DeviceRows;
import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.circuit.Instructions;
import io.kernelflux.stabilizer.internal.simulation.Coins;
import io.kernelflux.stabilizer.internal.simulation.Simulation;
import io.kernelflux.stabilizer.internal.text.SizeLimits;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;

/** The circuit operations of {@link Stabilizers} and {@link DeviceTableau}. */
final class Circuits {
  static final String NAME = "a circuit";

  private Circuits() {}

  static Mono<Device> openDeviceFor(Circuit circuit, DeviceOptions limits) {
    return Mono.defer(
        () -> {
          requireRoomForState(circuit.counted());
          return new DeviceChoice(circuit.program().demand(), limits).open();
        });
  }

  static Mono<CircuitResult> run(Device device, Circuit circuit) {
    return circuit.isUnitary() ? run(device, circuit, 0) : Mono.error(Circuits::needsSeed);
  }

  static Mono<CircuitResult> run(Device device, Circuit circuit, long seed) {
    return run(device, circuit, seed, null);
  }

  static Mono<CircuitResult> run(
      Device device, Circuit circuit, long seed, @Nullable DoubleConsumer progress) {
    return device
        .<CircuitResult>submit(
            job -> {
              job.name(NAME);
              requireRoomForState(circuit.counted());
              DeviceRows rows = Simulation.zeroState(job, circuit.qubits());
              Supplier<Measurements> outcomes =
                  simulate(job, rows, circuit, Coins.key(seed, 0), progress);
              Supplier<PackedRows> state = rows.read(job);
              History history = new History(true, circuit.counted().coins());
              return () -> new CircuitResult(new Tableau(state.get(), history), outcomes.get());
            })
        .onErrorMap(
            DeviceMemoryException.class,
            e -> DeviceRows.tooLarge(circuit.qubits(), circuit.qubits(), e));
  }

  static void apply(Job job, DeviceTableau tableau, Circuit circuit) {
    if (!circuit.isUnitary()) {
      throw new IllegalArgumentException(
          "Only a unitary circuit can be a step of a job, but this one measures, resets or has"
              + " noise. Use apply(circuit, seed), and join it to your job with exclusively.");
    }
    if (circuit.qubits() > tableau.qubits()) {
      throw tooWide(circuit.counted(), tableau.qubits());
    }
    Supplier<Measurements> unused =
        tableau
            .ledger()
            .keepingValidity(job, its -> simulate(its, tableau.data(), circuit, 0, null));
  }

  static Mono<Void> apply(DeviceTableau tableau, Circuit circuit) {
    return circuit.isUnitary()
        ? apply(tableau, circuit, 0).then()
        : Mono.error(Circuits::needsSeed);
  }

  static Mono<Measurements> apply(DeviceTableau tableau, Circuit circuit, long seed) {
    if (circuit.qubits() > tableau.qubits()) {
      return Mono.error(() -> tooWide(circuit.counted(), tableau.qubits()));
    }
    if (circuit.isUnitary()) {
      return simulate(tableau, circuit, 0);
    }
    return tableau.exclusively(
        tableau
            .ledger()
            .withCoins(seed, circuit.counted().coins(), key -> draw(tableau, circuit, key)));
  }

  static Mono<CircuitResult> run(
      Stabilizers stabilizers, Tableau start, Circuit circuit, long seed) {
    return Mono.defer(
        () ->
            stabilizers.using(
                circuit.counted().collapses() == 0 ? start : start.withSpareRows(),
                state ->
                    state
                        .apply(circuit, seed)
                        .zipWhen(
                            outcomes -> state.download(),
                            (outcomes, rows) ->
                                new CircuitResult(
                                    withoutSpareRows(rows, start.rows()), outcomes))));
  }

  private static Tableau withoutSpareRows(Tableau state, int leastRows) {
    int rows = state.rows();
    while (rows > leastRows && state.packed().isIdentity(rows - 1)) {
      rows--;
    }
    return state.firstRows(rows);
  }

  private static Mono<Measurements> draw(DeviceTableau tableau, Circuit circuit, long key) {
    if (circuit.counted().collapses() == 0) {
      return simulate(tableau, circuit, key);
    }
    // The standard form shows whether the state is pure, and its pivots give the destabilizers.
    return tableau
        .requireValid()
        .then(tableau.canonicalize())
        .flatMap(
            form ->
                form.rank() == tableau.qubits()
                    ? simulate(tableau, circuit, key)
                    : MixedStates.simulate(tableau, circuit, key));
  }

  private static Mono<Measurements> simulate(DeviceTableau tableau, Circuit circuit, long key) {
    return tableau.update(NAME, job -> simulate(job, tableau.data(), circuit, key, null));
  }

  static Supplier<Measurements> simulate(
      Job job, DeviceRows rows, Circuit circuit, long key, @Nullable DoubleConsumer progress) {
    Supplier<int[]> record = Simulation.run(job, rows, circuit.program(), key, progress);
    return () -> new Measurements(circuit.measurements(), record.get());
  }

  private static void requireRoomForState(Instructions circuit) {
    int qubits = circuit.qubits();
    if (qubits == 0) {
      throw new IllegalArgumentException(circuit.widest() + ", so there is no state to run it on.");
    }
    long bytes;
    try {
      bytes = (long) Long.BYTES * SizeLimits.checkedWords(qubits, qubits);
    } catch (IllegalArgumentException beyondLimits) {
      throw new IllegalArgumentException(
          circuit.widest() + ". " + beyondLimits.getMessage(), beyondLimits);
    }
    if (!Heap.hasRoomFor(bytes)) {
      throw new IllegalArgumentException(
          circuit.widest() + ", so its state takes " + Heap.lackOfRoomFor(bytes));
    }
  }

  private static IllegalArgumentException needsSeed() {
    return new IllegalArgumentException(
        "The circuit measures, resets or has noise, so its result is random. Give a seed.");
  }

  private static IllegalArgumentException tooWide(Instructions circuit, int qubits) {
    return new IllegalArgumentException(
        "%s, but the tableau has only qubits 0 to %s.".formatted(circuit.widest(), qubits - 1));
  }
}
