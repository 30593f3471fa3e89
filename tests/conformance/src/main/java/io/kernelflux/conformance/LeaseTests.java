package io.kernelflux.conformance;

import static io.kernelflux.conformance.Kernels.affine;
import static io.kernelflux.conformance.Waits.await;
import static io.kernelflux.conformance.Waits.begin;
import static io.kernelflux.conformance.Waits.finish;
import static java.util.Collections.nCopies;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.LeaseException;
import io.kernelflux.Loop;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;
import reactor.test.StepVerifier;

interface LeaseTests extends OnDevice {
  @Test
  default void operationsTakeEffectInOrderOfSubscription() {
    DeviceBuffer<int[]> x = ints(0);
    List<Mono<Integer>> operations = new ArrayList<>();
    for (int i = 0; i < 500; i++) {
      operations.add(device().launch(affine(x, 1, 1)).then(Mono.empty()));
      operations.add(x.read().map(values -> values[0]));
    }

    StepVerifier.create(Flux.mergeSequential(operations, operations.size(), 1))
        .expectNextSequence(IntStream.rangeClosed(1, 500).boxed().toList())
        .verifyComplete();
  }

  /** Large transfers go around the streams, so the order of a stream cannot protect them. */
  @Test
  default void largeTransfersKeepTheirPlaceAmongKernels() {
    DeviceBuffer<int[]> x = ints(new int[100_000]);
    List<Mono<int[]>> reads = new ArrayList<>();

    for (int round = 0; round < 10; round++) {
      int[] values = new int[100_000];
      Arrays.fill(values, round);
      x.write(0, values).subscribe();
      device().launch(affine(x, 10, 1)).subscribe();
      reads.add(begin(x.read()));
      device().launch(affine(x, 0, -1)).subscribe();
    }

    for (int round = 0; round < 10; round++) {
      assertThat(Arrays.stream(await(reads.get(round))).distinct()).containsExactly(10 * round + 1);
    }
  }

  @Test
  default void conflictingOperationsWaitForALoopWhileOthersPass() {
    DeviceBuffer<int[]> clock = ints(0, 0);
    DeviceBuffer<int[]> unrelated = ints(1);

    try (Running loop = Running.on(clock)) {
      CompletableFuture<Void> write = clock.fill(-1).toFuture();
      Mono<int[]> read = begin(clock.read());

      assertThat(await(device().launch(affine(unrelated, 2, 0)).then(unrelated.read())))
          .containsExactly(2);
      assertThat(write).isNotDone();

      loop.cancel();
      assertThat(await(read)).containsExactly(-1, -1);
    }
  }

  @Test
  default void readersShareButDoNotOvertakeAWaitingWriter() {
    DeviceBuffer<int[]> clock = ints(0, 0);
    DeviceBuffer<int[]> shared = ints(1);
    Loop reading =
        Kernels.endless(clock).withPrologue(KernelTests.SUM.groups(0).with(shared, clock));

    try (Running reader = Running.of(Kernels.watch(reading, clock))) {
      assertThat(await(shared.read())).containsExactly(1);
      shared.fill(2).subscribe();
      Mono<int[]> later = begin(shared.read());

      reader.cancel();
      assertThat(await(later)).containsExactly(2);
    }
  }

  @Test
  default void anOperationCancelledWhileWaitingNeverRunsAndBlocksNobody() {
    DeviceBuffer<int[]> clock = ints(0, 0);
    DeviceBuffer<int[]> target = ints(-1, -1);

    try (Running loop = Running.on(clock)) {
      Disposable copy = clock.copyTo(0, target, 0, 2).subscribe();
      Mono<int[]> behindTheCopy = begin(target.read());
      Waits.catchUp(device());

      copy.dispose();
      assertThat(await(behindTheCopy)).containsExactly(-1, -1);
      loop.cancel();
    }

    assertThat(await(clock.read().then(target.read()))).containsExactly(-1, -1);
  }

  @Test
  default void jobsThatLeaseInOppositeOrdersNeitherDeadlockNorLoseAnUpdate() {
    DeviceBuffer<int[]> a = ints(0);
    DeviceBuffer<int[]> b = ints(0);

    finish(Mono.when(incrementBoth(a, b), incrementBoth(b, a), incrementBoth(a, b)));

    assertThat(await(a.read())).containsExactly(600);
    assertThat(await(b.read())).containsExactly(600);
  }

  @Test
  default void aCancelTakesBackAllButTheFirstOfManyUntimedLaunches() {
    int amount = 1 << 24; // No other test's launch is like it.
    DeviceBuffer<int[]> x = ints(0);
    finish(device().launch(affine(x, 1, 0)));
    Mono<Void> all = Mono.when(nCopies(50, device().launch(affine(x, 1, amount))));

    // Subscribed and cancelled in one turn of the device thread, so no launch is seen to end.
    finish(
        Mono.<Void>fromRunnable(() -> device().scheduler().schedule(all.subscribe()::dispose))
            .subscribeOn(device().scheduler()));

    assertThat(await(x.read())).containsExactly(amount);
  }

  @Test
  default void aSectionThatBlocksOnItsOwnBufferFails() {
    DeviceBuffer<int[]> x = ints(1);

    StepVerifier.create(device().exclusively(List.of(x), x.read().map(any -> await(x.read()))))
        .verifyError(LeaseException.class);
    assertThat(await(x.read())).containsExactly(1);
  }

  private Flux<Void> incrementBoth(DeviceBuffer<int[]> first, DeviceBuffer<int[]> second) {
    Mono<Void> both =
        device()
            .execute(
                job -> {
                  job.launch(affine(first, 1, 1));
                  job.launch(affine(second, 1, 1));
                });
    return Flux.range(0, 200).flatMap(i -> both, 8).subscribeOn(Schedulers.parallel());
  }
}
