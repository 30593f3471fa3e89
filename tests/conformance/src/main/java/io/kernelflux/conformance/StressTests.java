package io.kernelflux.conformance;

import static io.kernelflux.conformance.Waits.finish;

import io.kernelflux.LoopStrategy;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Random loops, replays, transfers and cancels from several threads, on real hardware. The
 * properties {@code kernelflux.stress.operations} and {@code kernelflux.stress.seed} scale it.
 */
interface StressTests extends OnDevice {
  int THREADS = 4;
  int OPERATIONS_PER_THREAD = 40;

  @UnderEachStrategy
  default void randomOperationsTakeEffectWholeAndInTheOrderOfSubscription(LoopStrategy strategy) {
    SplittableRandom random = new SplittableRandom(Long.getLong("kernelflux.stress.seed", 1));
    // The last is too long for a stream, so its transfers go through a worker.
    List<Tally> tallies =
        IntStream.of(64, 64, 1000, 20_000)
            .mapToObj(length -> new Tally(ints(Tally.ramp(length, 0)), ints(new int[length])))
            .toList();
    long operations = Long.getLong("kernelflux.stress.operations", 1);

    for (long begun = 0; begun < operations; begun += THREADS * OPERATIONS_PER_THREAD) {
      finish(
          Flux.range(0, THREADS)
              .map(thread -> random.split())
              .flatMap(own -> client(tallies, strategy, own))
              .then());
      tallies.forEach(Tally::check);
    }
  }

  private static Mono<Void> client(
      List<Tally> tallies, LoopStrategy strategy, SplittableRandom random) {
    // One for each operation, since the next begins on whichever thread saw one end.
    List<SplittableRandom> choices =
        Stream.generate(random::split).limit(OPERATIONS_PER_THREAD).toList();
    return Flux.fromIterable(choices)
        .flatMap(own -> tallies.get(own.nextInt(tallies.size())).begin(strategy, own), 4)
        .subscribeOn(Schedulers.boundedElastic())
        .then();
  }
}
