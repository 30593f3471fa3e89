package io.kernelflux.tensor.internal.factor;

import static java.util.Objects.requireNonNull;

import io.kernelflux.tensor.internal.dense.BlockException;
import io.kernelflux.tensor.internal.dense.DenseMatrix;
import io.kernelflux.tensor.internal.symmetry.Sector;
import java.util.Comparator;
import java.util.List;
import java.util.Queue;
import java.util.SortedMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.BiFunction;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Shares a tensor's blocks among a number of threads, the costliest first. */
public record BlockWorkers(int threads) {
  /** Less work than this, in multiplications, is done before a second thread could join in. */
  private static final double WORTH_SHARING = 100_000;

  /**
   * Emits what {@code work} makes of each matrix that is not empty, or of all. A cancel or an error
   * lets the blocks that have begun end, and begins no other.
   */
  <R> Mono<SortedMap<Sector, R>> map(
      Matrices tensor, boolean withEmpty, BiFunction<Sector, DenseMatrix, R> work) {
    List<Sector> sectors =
        tensor.bySector().keySet().stream()
            .filter(sector -> withEmpty || !tensor.at(sector).isEmpty())
            .sorted(Comparator.comparingDouble(sector -> -cost(tensor.at(sector))))
            .toList();
    double total = tensor.bySector().values().stream().mapToDouble(BlockWorkers::cost).sum();
    int workers = total < WORTH_SHARING ? 1 : Math.min(threads, sectors.size());
    Queue<Sector> waiting = new ConcurrentLinkedQueue<>(sectors);
    SortedMap<Sector, R> results = new ConcurrentSkipListMap<>();
    SortedMap<Sector, BlockException> failures = new ConcurrentSkipListMap<>();
    Mono<Void> worker =
        Mono.fromRunnable(
            () -> {
              for (Sector next = waiting.poll(); next != null; next = waiting.poll()) {
                try {
                  results.put(next, work.apply(next, tensor.at(next)));
                } catch (BlockException failure) {
                  failures.put(next, failure);
                } catch (OutOfMemoryError full) {
                  // Reactor would signal nothing. Each array is checked, but threads race for the
                  // room.
                  failures.put(next, new BlockException("does not fit the memory: %s.", full));
                }
                if (!failures.isEmpty()) {
                  waiting.clear();
                }
              }
            });
    // The subscriber's own thread is the last worker, since it is busy until the queue is empty.
    return Flux.range(1, workers)
        .flatMap(
            n -> n < workers ? worker.subscribeOn(Schedulers.boundedElastic()) : worker, workers)
        .doFinally(end -> waiting.clear())
        .then(
            Mono.fromSupplier(
                () -> {
                  if (!failures.isEmpty()) {
                    Sector first = failures.firstKey();
                    throw requireNonNull(failures.get(first)).about(tensor.blockName(first));
                  }
                  return results;
                }));
  }

  private static double cost(DenseMatrix matrix) {
    return (double) matrix.rows * matrix.columns * Math.min(matrix.rows, matrix.columns);
  }
}
