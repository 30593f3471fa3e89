package io.kernelflux.stabilizer;

import io.kernelflux.Device;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.batch.Batch;
import io.kernelflux.stabilizer.internal.batch.Gatherer;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.reactivestreams.Publisher;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Signal;

/** The pipeline behind {@link Stabilizers#canonicalizeAll}. */
final class Batches {
  private static final int MOST_TABLEAUX = 2048;
  private static final long MOST_BYTES = 4 << 20;

  /** One batch is packed, copied or unpacked while another computes. */
  private static final int IN_FLIGHT = 2;

  /** A batch takes at most one part in this many of a small device. */
  private static final int DEVICE_PARTS = 4 * IN_FLIGHT;

  @SuppressWarnings("ArrayRecordComponent")
  private record Reduced(PackedRows rows, int[] pivots) {}

  private final Device device;
  private final CanonicalOptions options;
  private final long capacity;
  private final long fewestQubits;

  Batches(Device device, CanonicalOptions options) {
    this.device = device;
    this.options = options;
    this.capacity = Math.max(1, Math.min(MOST_BYTES, device.info().memoryBytes() / DEVICE_PARTS));
    int[] listed = options.qubits().orElse(new int[0]);
    // A negative qubit becomes one that no tableau has.
    this.fewestQubits =
        Arrays.stream(listed).mapToLong(Integer::toUnsignedLong).max().orElse(0) + 1;
  }

  Flux<BatchResult> canonicalize(Publisher<Tableau> tableaux) {
    return Flux.defer(
        () -> {
          // Errors travel as values, since Reactor would let them overtake earlier results.
          AtomicReference<@Nullable Throwable> sourceError = new AtomicReference<>();
          Flux<Tableau> untilError =
              Flux.from(tableaux).doOnError(sourceError::set).onErrorComplete();
          return Gatherer.gather(untilError, this::weight, capacity)
              .flatMapSequential(list -> run(list).materialize(), IN_FLIGHT, 1)
              .concatMap(Batches::results, 0)
              .concatWith(
                  Mono.defer(() -> Mono.justOrEmpty(sourceError.get()).flatMap(Mono::error)));
        });
  }

  private static Flux<BatchResult> results(Signal<List<BatchResult>> outcome) {
    return Mono.just(outcome)
        .<List<BatchResult>>dematerialize()
        .flatMapIterable(Function.identity());
  }

  /** What cannot join a batch fills one, and so is alone in its list. */
  private long weight(Tableau tableau) {
    return canJoin(tableau)
        ? Math.max(Batch.bytes(tableau.packed()), Math.max(1, capacity / MOST_TABLEAUX))
        : capacity;
  }

  /** The ordinary loop has the words for a tableau that lacks a listed qubit. */
  private boolean canJoin(Tableau tableau) {
    return Batch.fitsAGroup(tableau.packed()) && tableau.qubits() >= fewestQubits;
  }

  /**
   * Halves a batch until it fits the room that the device has now. Trying and failing would be
   * slow, since a device waits for memory to be freed before it gives up.
   */
  private Mono<List<BatchResult>> run(List<Tableau> tableaux) {
    return Mono.defer(
        () -> tableaux.size() == 1 || fits(tableaux) ? attempt(tableaux) : inHalves(tableaux));
  }

  private boolean fits(List<Tableau> tableaux) {
    long bytes = tableaux.stream().mapToLong(tableau -> Batch.bytes(tableau.packed())).sum();
    return bytes + Batch.sharedBytes(options)
        <= device.info().memoryBytes() - device.memory().used();
  }

  /** Others may take the room first. Even then, only a tableau that cannot fit alone fails. */
  private Mono<List<BatchResult>> attempt(List<Tableau> tableaux) {
    Tableau first = tableaux.get(0);
    Mono<List<BatchResult>> results =
        canJoin(first)
            ? launch(tableaux).map(found -> paired(tableaux, found))
            : Stabilizers.on(device)
                .canonicalize(first, options)
                .map(form -> List.of(BatchResult.of(first, form)));
    return results.onErrorResume(
        Batches::isTheInputsFault,
        error ->
            tableaux.size() == 1
                ? Mono.just(List.of(BatchResult.failed(first, error)))
                : inHalves(tableaux));
  }

  private Mono<List<Reduced>> launch(List<Tableau> tableaux) {
    return device.submit(
        job -> {
          job.name("a batch of canonicalizations");
          List<PackedRows> rows = tableaux.stream().map(Tableau::packed).toList();
          return new Batch(rows).reduce(job, options, Reduced::new);
        });
  }

  private Mono<List<BatchResult>> inHalves(List<Tableau> tableaux) {
    int middle = tableaux.size() / 2;
    return Flux.just(tableaux.subList(0, middle), tableaux.subList(middle, tableaux.size()))
        .concatMap(this::run)
        .flatMapIterable(Function.identity())
        .collectList();
  }

  private List<BatchResult> paired(List<Tableau> inputs, List<Reduced> forms) {
    return IntStream.range(0, inputs.size())
        .mapToObj(i -> resultOf(inputs.get(i), forms.get(i)))
        .toList();
  }

  private BatchResult resultOf(Tableau input, Reduced form) {
    try {
      return BatchResult.of(
          input, CanonicalForm.of(input.history(), options, form.rows(), form.pivots()));
    } catch (IllegalArgumentException noState) {
      return BatchResult.failed(input, noState);
    }
  }

  private static boolean isTheInputsFault(Throwable error) {
    return error instanceof IllegalArgumentException || error instanceof DeviceMemoryException;
  }
}
