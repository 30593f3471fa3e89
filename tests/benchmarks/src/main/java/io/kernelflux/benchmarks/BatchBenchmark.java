package io.kernelflux.benchmarks;

import io.kernelflux.reference.PauliRows;
import io.kernelflux.reference.Reduction;
import io.kernelflux.stabilizer.BatchResult;
import io.kernelflux.stabilizer.CanonicalForm;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Warmup;
import reactor.core.publisher.Flux;

/**
 * The standard forms, with phases, of 10,000 different dense states, from host to host. Packing and
 * unpacking run beside the device's threads, so pin the process to one core to count them in full.
 */
@OutputTimeUnit(TimeUnit.MILLISECONDS)
@Warmup(iterations = 6, time = 3) // On one core the JIT needs about 12 s.
@SuppressWarnings("NullAway.Init")
public class BatchBenchmark extends OnDevice {
  private static final int STATES = 10_000;

  @Param("jvm/1")
  public String on;

  @Param("64")
  public int qubits;

  private List<Tableau> states;
  private List<PauliRows> plainStates;

  @Override
  String deviceName() {
    return on;
  }

  @Override
  void prepare() {
    states = IntStream.range(0, STATES).mapToObj(seed -> Tableau.random(qubits, seed)).toList();
    plainStates =
        states.stream()
            .map(state -> new PauliRows(qubits, state.toPackedWords(), state.phases()))
            .toList();
  }

  @Benchmark
  public List<CanonicalForm> batched() {
    return await(
        Stabilizers.on(device)
            .canonicalizeAll(Flux.fromIterable(states))
            .map(BatchResult::orElseThrow)
            .collectList());
  }

  /** A job for each state, through the blocked loop. */
  @Benchmark
  public List<CanonicalForm> oneByOne() {
    return await(
        Flux.fromIterable(states)
            .flatMapSequential(Stabilizers.on(device)::canonicalize)
            .collectList());
  }

  /** The baseline: packed rows, a column at a time, on this thread, with no device or Reactor. */
  @Benchmark
  public List<Reduction> columnByColumn() {
    return plainStates.stream().map(Reduction::standard).toList();
  }
}
