package io.kernelflux.testkit;

import static io.kernelflux.ElementType.INT;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Job;
import io.kernelflux.Kernel;
import io.kernelflux.KernelCompileException;
import io.kernelflux.Loop;
import io.kernelflux.LoopStrategy;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

class TestDeviceTest {
  private static final Kernel FIRST = doingNothing("first");
  private static final Kernel SECOND = doingNothing("second");

  private final TestDevice kit = TestDevice.open();
  private final Device device = kit.device();

  @AfterEach
  void nothingLeaked() {
    kit.close();
  }

  @Test
  void aHeldKernelIsStillRunningUntilReleased() {
    kit.holdLaunches();

    StepVerifier.create(launch(FIRST))
        .then(() -> assertThat(kit.heldLaunch().block()).isEqualTo("first"))
        .then(() -> assertThat(kit.launches()).isZero())
        .then(kit::release)
        .verifyComplete();

    assertThat(kit.launches()).isOne();
  }

  @ParameterizedTest
  @EnumSource(names = {"HOST_ASYNC", "HOST_SYNC"})
  void stepsRunExactlySoManyLaunches(LoopStrategy strategy) {
    kit.holdLaunches();
    CompletableFuture<Integer> iterations = device.run(loop(20).withStrategy(strategy)).toFuture();

    for (int steps = 1; steps < 13; steps++) {
      kit.step(3);
      assertThat(kit.heldLaunch().block()).isEqualTo(steps % 2 == 0 ? "first" : "second");
      assertThat(kit.launches()).isEqualTo(3 * steps);
    }
    kit.step(4);

    assertThat(iterations.join()).isEqualTo(20);
    assertThat(kit.launches("second")).isEqualTo(20);
  }

  @Test
  void otherWorkGoesOnBesideAHeldLaunch() {
    kit.holdLaunches();
    launch(FIRST).subscribe();
    kit.heldLaunch().block();

    StepVerifier.create(roundTrip(3)).expectNextCount(1).verifyComplete();
  }

  @Test
  void aHeldAllocationWaitsUntilReleased() {
    kit.holdAllocations();

    StepVerifier.create(roundTrip(3))
        .then(() -> kit.heldAllocation().block())
        .then(() -> assertThat(kit.transfers()).isZero())
        .then(kit::release)
        .expectNextCount(1)
        .verifyComplete();

    assertThat(kit.transfers()).isEqualTo(2);
  }

  @Test
  void theChosenLaunchFailsAndNoOther() {
    kit.failLaunch("second", 3);

    StepVerifier.create(device.run(loop(10).withStrategy(LoopStrategy.HOST_SYNC)))
        .verifyErrorMessage("Injected fault in a launch of second.");

    assertThat(kit.launches()).isEqualTo(6);
    StepVerifier.create(launch(SECOND)).verifyComplete();
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 100_000})
  void aTransferFailsOnce(int length) {
    kit.failNextTransfer();

    StepVerifier.create(roundTrip(length)).verifyErrorMessage("Injected fault in a transfer.");
    StepVerifier.create(roundTrip(length)).expectNextCount(1).verifyComplete();
  }

  @Test
  void anAllocationFailsOnce() {
    kit.failNextAllocation();

    StepVerifier.create(roundTrip(3)).verifyErrorMessage("Injected fault in an allocation.");
    StepVerifier.create(roundTrip(3)).expectNextCount(1).verifyComplete();
  }

  @Test
  void aCompilationFailsOnce() {
    kit.failNextCompile();

    StepVerifier.create(launch(FIRST)).verifyError(KernelCompileException.class);
    StepVerifier.create(launch(FIRST)).verifyComplete();
  }

  @Test
  void aLostDeviceFailsHeldAndLaterWork() {
    String lost = "Injected fault: the device is lost.";
    kit.holdLaunches();

    StepVerifier.create(launch(FIRST))
        .then(() -> kit.heldLaunch().block())
        .then(kit::lose)
        .verifyErrorMessage(lost);

    StepVerifier.create(launch(FIRST)).verifyErrorMessage(lost);
    StepVerifier.create(launch(SECOND)).verifyErrorMessage(lost);
    StepVerifier.create(roundTrip(3)).verifyErrorMessage(lost);
  }

  @Test
  void foreignMemoryIsLentAndNeverFreed() {
    int[] foreign = new int[2];
    Consumer<Job> plan =
        job -> {
          DeviceBuffer<int[]> x = job.wrap(INT, 2, foreign);
          job.fill(x, 0, 2, 1);
          job.borrow(List.of(), List.of(x), access -> access.handle(x, int[].class)[1]++);
        };

    device.using(scope -> scope.execute(plan)).block();

    assertThat(foreign).containsExactly(1, 2);
  }

  @Test
  void uninitializedScratchIsDirty() {
    int[] scratch =
        device.submit(job -> job.read(job.scratchUninitialized(INT, 3000), 0, 3000)).block();

    assertThat(scratch).hasSize(3000).doesNotContain(0);
  }

  private Mono<Void> launch(Kernel kernel) {
    return device.launch(kernel.groups(1).with());
  }

  private Mono<int[]> roundTrip(int length) {
    return device.using(scope -> scope.upload(INT, new int[length]).flatMap(DeviceBuffer::read));
  }

  private static Loop loop(int iterations) {
    return Loop.upTo(iterations, FIRST.groups(1).with(), SECOND.groups(1).with());
  }

  private static Kernel doingNothing(String name) {
    return Kernel.of("KERNEL void " + name + "() { BARRIER; }").withJavaTwin(group -> {});
  }
}
