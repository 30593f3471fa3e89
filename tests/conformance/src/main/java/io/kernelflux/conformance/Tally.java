package io.kernelflux.conformance;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.conformance.BarrierTests.MIRROR;
import static io.kernelflux.conformance.Kernels.NEVER;
import static io.kernelflux.conformance.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Launch;
import io.kernelflux.Loop;
import io.kernelflux.LoopStrategy;
import io.kernelflux.Recording;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import reactor.core.publisher.Mono;

/**
 * A buffer whose element i is i plus twice a count, and a model of that count. Two mirrorings add
 * one, so a lost update, a stale read or half an iteration all show.
 */
final class Tally {
  private static final int ENOUGH_FOR_A_GRAPH = 400;

  private final DeviceBuffer<int[]> buffer;
  private final int length;
  private final Recording addOne;

  /** In the order of subscription, what each operation does to the model. Guarded by this. */
  private final List<Runnable> journal = new ArrayList<>();

  // A cancelled operation leaves a range.
  private int least;
  private int most;

  Tally(DeviceBuffer<int[]> buffer, DeviceBuffer<int[]> spare) {
    this.buffer = buffer;
    this.length = (int) buffer.length();
    this.addOne = Recording.of(mirror(buffer, spare), mirror(spare, buffer));
  }

  static int[] ramp(int length, int count) {
    return IntStream.range(2 * count, 2 * count + length).toArray();
  }

  /** Subscribes a random operation, of which a quarter soon time out. Ends when it does. */
  Mono<?> begin(LoopStrategy strategy, SplittableRandom random) {
    Duration patience =
        random.nextInt(4) == 0 ? Duration.ofNanos(random.nextInt(1_000_000)) : Duration.ofDays(1);
    int number = random.nextInt(40) == 0 ? ENOUGH_FOR_A_GRAPH : random.nextInt(1, 12);
    return switch (random.nextInt(6)) {
      case 0, 1 -> begin(loop(strategy, number), patience, ran -> add(number, ran));
      case 2 -> begin(buffer.device().replay(addOne).thenReturn(1), patience, ran -> add(1, ran));
      case 3 ->
          begin(
              buffer.write(0, ramp(length, number)).thenReturn(number),
              Duration.ofDays(1),
              done -> settleAt(number));
      default -> begin(buffer.read(), patience, seen -> seen.ifPresent(this::observe));
    };
  }

  /** Plays the journal, whose operations must all have ended, against the model. */
  synchronized void check() {
    journal.forEach(Runnable::run);
    journal.clear();
    observe(await(buffer.read()));
  }

  private synchronized <T> Mono<?> begin(
      Mono<T> operation, Duration patience, Consumer<Optional<T>> effect) {
    CompletableFuture<Optional<T>> outcome =
        operation.timeout(patience, Mono.empty()).singleOptional().toFuture();
    journal.add(() -> effect.accept(await(outcome)));
    return Mono.fromFuture(outcome);
  }

  /** Its scratch is another job's as soon as it is given back. */
  private Mono<Integer> loop(LoopStrategy strategy, int iterations) {
    return buffer
        .device()
        .submit(
            job -> {
              DeviceBuffer<int[]> spare = job.scratch(INT, length);
              Loop loop = Loop.upTo(iterations, mirror(buffer, spare), mirror(spare, buffer));
              return job.loop(loop.withStrategy(strategy));
            });
  }

  private Launch mirror(DeviceBuffer<int[]> from, DeviceBuffer<int[]> to) {
    return MIRROR.over(length).with(length, NEVER, from, to);
  }

  private void add(int asked, Optional<Integer> ran) {
    least += ran.orElse(0);
    most += asked;
  }

  private void observe(int[] seen) {
    int count = seen[0] / 2;
    assertThat(count).isBetween(least, most);
    assertThat(seen).isEqualTo(ramp(length, count));
    settleAt(count);
  }

  private void settleAt(int count) {
    least = count;
    most = count;
  }
}
