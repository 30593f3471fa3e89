package io.kernelflux.conformance;

import static io.kernelflux.conformance.Kernels.NEVER;
import static io.kernelflux.conformance.Kernels.affine;
import static io.kernelflux.conformance.Kernels.endless;
import static io.kernelflux.conformance.Kernels.tick;
import static io.kernelflux.conformance.Kernels.watch;
import static io.kernelflux.conformance.Waits.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Loop;
import io.kernelflux.LoopStrategy;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;
import reactor.test.subscriber.TestSubscriber;

interface LoopTests extends OnDevice {
  /** On both sides of the first chunks' ends, and far into the long ones. */
  List<Integer> LENGTHS = List.of(1, 2, 3, 4, 5, 8, 9, 12, 13, 64, 65, 301);

  @UnderEachStrategy
  default void stopFinishesItsIterationAndStartsNoOther(LoopStrategy strategy) {
    for (int length : LENGTHS) {
      DeviceBuffer<int[]> before = ints(0, 0);
      DeviceBuffer<int[]> clock = ints(0, 0);
      DeviceBuffer<int[]> after = ints(0, 0);
      Loop loop = Loop.upTo(9999, tick(before, NEVER), tick(clock, length - 1), tick(after, NEVER));

      assertThat(await(device().run(loop.withStrategy(strategy)))).isEqualTo(length);
      for (DeviceBuffer<int[]> each : List.of(before, clock, after)) {
        assertThat(await(each.read())).containsExactly(length, length - 1);
      }
    }
  }

  @UnderEachStrategy
  default void aLoopEndsAtItsBound(LoopStrategy strategy) {
    for (int length : LENGTHS) {
      for (int last : new int[] {NEVER, length - 1, length}) {
        DeviceBuffer<int[]> clock = ints(0, 0);
        Loop loop = Loop.upTo(length, tick(clock, last)).withStrategy(strategy);

        assertThat(await(device().run(loop))).isEqualTo(length);
        assertThat(await(clock.read())).containsExactly(length, length - 1);
      }
    }
  }

  @UnderEachStrategy
  default void aLoopSaysWhetherStopOrItsBoundEndedIt(LoopStrategy strategy) {
    for (int bound : new int[] {0, 1, 13}) {
      for (int last : new int[] {0, 11, 12, 13}) {
        Loop loop = Loop.upTo(bound, tick(ints(0, 0), last)).withStrategy(strategy);
        Mono<Boolean> stopped = device().submit(job -> job.loop(loop)::stopped);

        assertThat(await(stopped)).isEqualTo(last < bound);
      }
    }
  }

  @UnderEachStrategy
  default void everyGroupRunsTheLastIteration(LoopStrategy strategy) {
    DeviceBuffer<int[]> clock = ints(new int[2 * 1000]);

    assertThat(await(device().run(Loop.upTo(99, tick(clock, 6)).withStrategy(strategy))))
        .isEqualTo(7);

    assertThat(await(clock.read()))
        .isEqualTo(IntStream.range(0, 2 * 1000).map(i -> 7 - i % 2).toArray());
  }

  @UnderEachStrategy
  default void thePartsOfALoopRunInOrder(LoopStrategy strategy) {
    for (Map.Entry<Integer, Integer> digits : Map.of(0, 1256, 2, 12343456).entrySet()) {
      DeviceBuffer<int[]> trace = ints(new int[100]);
      Loop loop =
          Loop.upTo(digits.getKey(), affine(trace, 10, 3), affine(trace, 10, 4))
              .withPrologue(affine(trace, 10, 1), affine(trace, 10, 2))
              .withEpilogue(affine(trace, 10, 5), affine(trace, 10, 6))
              .withStrategy(strategy);

      assertThat(await(device().run(loop))).isEqualTo(digits.getKey());
      assertThat(await(trace.read())).containsOnly(digits.getValue());
    }
  }

  @UnderEachStrategy
  default void aStopDoesNotCarryOverToTheNextLoop(LoopStrategy strategy) {
    DeviceBuffer<int[]> clock = ints(0, 0);
    Loop loop = Loop.upTo(99, tick(clock, 2)).withStrategy(strategy);
    Mono<Integer> twice =
        device()
            .submit(
                job -> {
                  Supplier<Integer> first = job.loop(loop);
                  Supplier<Integer> second = job.loop(loop);
                  return () -> first.get() + second.get();
                });

    StepVerifier.create(twice.repeat(1)).expectNext(6, 6).verifyComplete();

    assertThat(await(clock.read())).containsExactly(12, 2);
  }

  @UnderEachStrategy
  default void aCancelStopsBetweenIterationsAndRunsTheEpilogueOnce(LoopStrategy strategy) {
    DeviceBuffer<int[]> clock = ints(0, 0);
    DeviceBuffer<int[]> secondPhase = ints(0, 0);
    DeviceBuffer<int[]> trace = ints(0);
    Loop loop =
        Loop.upTo(Integer.MAX_VALUE, tick(clock, NEVER), tick(secondPhase, NEVER))
            .withPrologue(affine(trace, 10, 1))
            .withEpilogue(affine(trace, 10, 2))
            .withStrategy(strategy);

    StepVerifier.create(watch(loop, clock)).expectNextCount(2).thenCancel().verify();

    assertThat(await(trace.read())).containsExactly(12);
    assertThat(await(secondPhase.read())).isEqualTo(await(clock.read())).isNotEqualTo(new int[2]);
  }

  @UnderEachStrategy
  default void progressRisesAndShowsWholeIterations(LoopStrategy strategy) {
    DeviceBuffer<int[]> clock = ints(0, 0);

    List<int[]> seen =
        await(watch(endless(clock).withStrategy(strategy), clock).take(5).collectList());

    assertThat(seen).hasSize(5).allSatisfy(at -> assertThat(at[0]).isEqualTo(at[1] + 1));
    assertThat(seen.stream().map(at -> at[0])).isSorted().doesNotHaveDuplicates();
  }

  @UnderEachStrategy
  default void aSubscriberWithoutDemandGetsOnlyTheLatestAndHoldsNothingBack(LoopStrategy strategy) {
    DeviceBuffer<int[]> clock = ints(0, 0);
    Loop loop = Loop.upTo(200, tick(clock, NEVER)).withStrategy(strategy);
    TestSubscriber<int[]> idle = TestSubscriber.builder().initialRequest(0).build();

    watch(loop, clock).subscribe(idle);
    assertThat(await(clock.read())).as("the read behind the loop").containsExactly(200, 199);
    idle.request(Long.MAX_VALUE);
    idle.block(Waits.PATIENCE);

    // One value each may still be in the sink, in delivery and in the mailbox before the result.
    assertThat(idle.getReceivedOnNext())
        .hasSizeBetween(1, 4)
        .last()
        .isEqualTo(new int[] {200, 199});
    assertThat(idle.isTerminatedComplete()).isTrue();
  }

  @Test
  default void aStrategyRunsOnlyIfTheDeviceListsIt() {
    Loop loop = Loop.upTo(3, tick(ints(0, 0), NEVER));
    String[] listed = strategies().stream().map(Enum::name).toArray(String[]::new);
    assertThat(strategies()).contains(LoopStrategy.HOST_ASYNC, LoopStrategy.HOST_SYNC);

    for (LoopStrategy strategy : LoopStrategy.values()) {
      Mono<Integer> run = device().run(loop.withStrategy(strategy));
      if (strategy == LoopStrategy.AUTO || strategies().contains(strategy)) {
        assertThat(await(run)).isEqualTo(3);
      } else {
        assertThatIllegalArgumentException()
            .isThrownBy(() -> await(run))
            .withMessageContainingAll(listed);
      }
    }
  }
}
