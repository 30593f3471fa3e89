package io.kernelflux.conformance;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.conformance.Kernels.NEVER;
import static io.kernelflux.conformance.Kernels.affine;
import static io.kernelflux.conformance.Kernels.tick;
import static io.kernelflux.conformance.Waits.await;
import static io.kernelflux.conformance.Waits.begin;
import static io.kernelflux.conformance.Waits.catchUp;
import static io.kernelflux.conformance.Waits.finish;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceException;
import io.kernelflux.Loop;
import io.kernelflux.LoopStrategy;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

class FaultTest extends OnTestDevice {
  @Test
  void aFaultMarksWhatTheJobWritesAndNothingElse() {
    DeviceBuffer<int[]> input = ints(new int[64]);
    DeviceBuffer<int[]> output = ints(0);
    kit.failNextLaunch("sum");

    verifyFault(device.launch(KernelTests.SUM.groups(1).with(input, output)));

    verifyMarked(output.read());
    verifyMarked(output.copyTo(0, input, 0, 1));
    assertThat(await(input.read())).containsOnly(0);
  }

  @Test
  void onlyOverwritingAllOfABufferClearsItsMark() {
    DeviceBuffer<int[]> x = ints(1, 2);
    DeviceBuffer<int[]> sevens = ints(7, 7);

    for (Mono<Void> overwrite :
        List.of(x.fill(7), x.write(0, new int[] {7, 7}), sevens.copyTo(0, x, 0, 2))) {
      kit.failNextLaunch("affine");
      verifyFault(device.launch(affine(x, 1, 1)));

      verifyMarked(x.fill(0, 1, 5).then(x.read()));
      assertThat(await(overwrite.then(x.read()))).containsExactly(7, 7);
    }
  }

  @Test
  void jobsChainedBehindAFaultFailUntilAnOverwrite() {
    DeviceBuffer<int[]> x = ints(1);
    DeviceBuffer<int[]> copy = ints(0);
    kit.failNextLaunch("affine");
    Mono<Void> faulty = Mono.fromFuture(held(device.launch(affine(x, 1, 1))));
    Mono<Void> copying = begin(x.copyTo(0, copy, 0, 1));
    Mono<int[]> readOfTheCopy = begin(copy.read());
    Mono<Void> overwrite = begin(x.fill(7));
    Mono<int[]> readAfterIt = begin(x.read());
    catchUp(device);

    kit.release();

    verifyFault(faulty);
    verifyMarked(copying);
    verifyMarked(readOfTheCopy);
    finish(overwrite);
    assertThat(await(readAfterIt)).containsExactly(7);
  }

  @Test
  void aFaultAfterACancelStillMarks() {
    DeviceBuffer<int[]> x = ints(1);
    kit.failNextLaunch("affine");

    held(device.launch(affine(x, 1, 1))).cancel(true);
    kit.release();

    verifyMarked(x.read());
  }

  @ParameterizedTest
  @EnumSource(names = {"HOST_ASYNC", "HOST_SYNC"})
  void aFaultInAnyIterationFailsTheLoopAndMarks(LoopStrategy strategy) {
    for (int nth = 1; nth <= 13; nth++) {
      DeviceBuffer<int[]> clock = ints(0, 0);
      kit.failLaunch("tick", nth);

      verifyFault(device.run(Loop.upTo(13, tick(clock, NEVER)).withStrategy(strategy)));

      verifyMarked(clock.read());
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 100_000})
  void aFailedWriteMarksButAFailedReadDoesNot(int length) {
    DeviceBuffer<int[]> x = ints(new int[length]);

    kit.failNextTransfer();
    verifyFault(x.read());
    assertThat(await(x.read())).hasSize(length);

    kit.failNextTransfer();
    verifyFault(x.write(0, new int[length]));
    verifyMarked(x.read());
  }

  @Test
  void aJobThatFailsBeforeItsFirstStepMarksNothing() {
    DeviceBuffer<int[]> x = ints(1);
    Mono<Integer> loop = device.run(Loop.upTo(3, affine(x, 0, 0)));

    kit.failNextCompile();
    verifyFault(loop);
    kit.failNextAllocation();
    verifyFault(loop);

    assertThat(await(x.read())).containsExactly(1);
  }

  @Test
  void aKernelThatThrowsIsNamedWithItsCause() {
    DeviceBuffer<int[]> tooShort = ints(0);

    StepVerifier.create(device.launch(Kernels.TICK.groups(1).with(NEVER, tooShort)))
        .verifyErrorSatisfies(
            error ->
                assertThat(error)
                    .hasMessageContaining("Kernel tick")
                    .hasCauseInstanceOf(ArrayIndexOutOfBoundsException.class));

    verifyMarked(tooShort.read());
  }

  @Test
  void losingTheDeviceEndsEverySubscriberAndEveryKernelIsStillUnloaded() {
    DeviceBuffer<int[]> clock = ints(0, 0);
    Loop loop = Kernels.endless(clock).withPrologue(affine(clock, 0, 0));
    Mono<Integer> running = Mono.fromFuture(held(device.run(loop)));
    Mono<int[]> waiting = begin(clock.read());

    kit.lose();

    verifyFault(running);
    verifyMarked(waiting);
    verifyFault(device.allocate(INT, 1));
  }

  private static void verifyFault(Mono<?> operation) {
    verifyError(operation, "Injected fault");
  }

  private static void verifyMarked(Mono<?> operation) {
    verifyError(operation, "a fault may have torn it");
  }

  private static void verifyError(Mono<?> operation, String message) {
    StepVerifier.create(operation)
        .verifyErrorSatisfies(
            error ->
                assertThat(error)
                    .isInstanceOf(DeviceException.class)
                    .hasMessageContaining(message));
  }
}
