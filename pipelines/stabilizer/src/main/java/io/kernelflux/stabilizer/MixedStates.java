package io.kernelflux.stabilizer;

import static java.util.stream.IntStream.range;

import io.kernelflux.Job;
import io.kernelflux.stabilizer.internal.DeviceRows;
import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.analysis.Entanglement;
import io.kernelflux.stabilizer.internal.analysis.LogicalBasis;
import io.kernelflux.stabilizer.internal.elimination.Elimination;
import io.kernelflux.stabilizer.internal.text.SizeLimits;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Measures a mixed state as a part of a pure one. Each logical qubit forms a Bell pair with a new
 * qubit, which the circuit never touches and which is traced out afterwards.
 */
final class MixedStates {
  private MixedStates() {}

  /** For a valid tableau that the caller holds exclusively. */
  static Mono<Measurements> simulate(DeviceTableau tableau, Circuit circuit, long key) {
    int qubits = tableau.qubits();
    return tableau
        .submit(Circuits.NAME, job -> LogicalBasis.of(job, tableau.data()))
        .publishOn(Schedulers.boundedElastic())
        .map(MixedStates::purified)
        .flatMap(
            pure ->
                tableau.submit(Circuits.NAME, job -> simulatePart(job, pure, qubits, circuit, key)))
        .flatMap(
            result -> keep(tableau, result.tableau().packed()).thenReturn(result.measurements()));
  }

  private static Supplier<CircuitResult> simulatePart(
      Job job, PackedRows pure, int qubits, Circuit circuit, long key) {
    DeviceRows rows = DeviceRows.scratchCopy(job, pure);
    Supplier<int[]> unused = new Elimination(job, rows, CanonicalOptions.defaults()).reduce(rows);
    Supplier<Measurements> outcomes = Circuits.simulate(job, rows, circuit, key, null);
    Supplier<Integer> rank =
        Entanglement.traceOut(job, rows, range(qubits, pure.qubits()).toArray());
    Supplier<PackedRows> state = rows.read(job);
    return () ->
        new CircuitResult(new Tableau(state.get().resized(rank.get(), qubits)), outcomes.get());
  }

  private static Mono<Integer> keep(DeviceTableau tableau, PackedRows state) {
    if (state.rows() > tableau.rows()) {
      return Mono.error(
          new IllegalArgumentException(
              ("The circuit leaves a state of %s independent rows, but the tableau has only %s rows."
                      + " Upload it withSpareRows(), or use Stabilizers.run(tableau, circuit, seed).")
                  .formatted(state.rows(), tableau.rows())));
    }
    return tableau.update(
        Circuits.NAME,
        job -> {
          tableau.data().write(job, state.resized(tableau.rows(), tableau.qubits()));
          return state::rows;
        });
  }

  /** The new qubits are numbered after the state's own. */
  private static PackedRows purified(LogicalBasis state) {
    PackedRows stabilizers = state.stabilizers();
    int qubits = stabilizers.qubits();
    int pairs = qubits - stabilizers.rows();
    SizeLimits.checkRoom(qubits + pairs, qubits + pairs);
    PackedRows pure =
        stabilizers
            .followedBy(state.logicalX())
            .followedBy(state.logicalZ())
            .resized(qubits + pairs, qubits + pairs);
    for (int pair = 0; pair < pairs; pair++) {
      for (int side = 0; side < 2; side++) {
        pure.set(stabilizers.rows() + side * pairs + pair, side, qubits + pair);
      }
    }
    return pure;
  }
}
