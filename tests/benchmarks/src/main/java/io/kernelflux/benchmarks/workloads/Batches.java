package io.kernelflux.benchmarks.workloads;

import io.kernelflux.Device;
import io.kernelflux.cli.workloads.Workload;
import io.kernelflux.reference.PauliRows;
import io.kernelflux.reference.Reduction;
import io.kernelflux.stabilizer.BatchResult;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** The standard forms, with phases, of many different dense states, from host to host. */
final class Batches {
  private static final int QUBITS = 64;

  private Batches() {}

  static Workload onDevice(Device device, int count) {
    return Workload.of(
        Stabilizers.on(device)
            .canonicalizeAll(Flux.fromIterable(states(count).toList()))
            .map(BatchResult::orElseThrow)
            .collectList());
  }

  /** The baseline: packed rows, a column at a time, on the calling thread. */
  static Workload columnByColumn(int count) {
    List<PauliRows> states =
        states(count)
            .map(state -> new PauliRows(QUBITS, state.toPackedWords(), state.phases()))
            .toList();
    return Workload.of(Mono.fromCallable(() -> states.stream().map(Reduction::standard).toList()));
  }

  private static Stream<Tableau> states(int count) {
    return IntStream.range(0, count).mapToObj(seed -> Tableau.random(QUBITS, seed));
  }
}
