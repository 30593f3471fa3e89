package io.kernelflux.conformance;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.conformance.Kernels.affine;
import static io.kernelflux.conformance.Waits.await;
import static io.kernelflux.conformance.Waits.begin;
import static io.kernelflux.conformance.Waits.catchUp;
import static io.kernelflux.conformance.Waits.finish;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.testkit.Leaks;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

class HeldWorkTest extends OnTestDevice {
  @Test
  void aCancelledScopeKeepsItsMemoryUntilTheDeviceHasDrained() {
    held(device.using(s -> s.allocate(INT, 5).flatMap(x -> device.launch(affine(x, 1, 1)))))
        .cancel(true);

    catchUp(device);
    assertThat(device.memory().used()).isEqualTo(20);

    kit.release();
    Leaks.assertNone(device);
  }

  @Test
  void anAllocationThatArrivesAfterItsScopeWasCancelledIsFreed() {
    kit.holdAllocations();

    StepVerifier.create(device.using(scope -> scope.allocate(INT, 5)))
        .then(() -> finish(kit.heldAllocation()))
        .thenCancel()
        .verify();

    catchUp(device);
    kit.release();
    Leaks.assertNone(device);
  }

  @Test
  void anAllocationThatArrivesAfterItsDeviceBeganToCloseIsFreed() {
    kit.holdAllocations();
    Mono<?> allocation = begin(device.allocate(INT, 5));
    finish(kit.heldAllocation());

    Mono<Void> closing = begin(device.close());
    catchUp(device);
    kit.release();

    StepVerifier.create(allocation).verifyError(IllegalStateException.class);
    finish(closing);
  }

  @Test
  void closingInMidKernelFreesOnlyAfterIt() {
    DeviceBuffer<int[]> x = ints(1);
    CompletableFuture<Void> launch = held(device.launch(affine(x, 1, 1)));

    Mono<Void> closings = begin(Mono.when(x.close(), x.close(), device.close()));
    catchUp(device);
    assertThat(device.memory().used()).isEqualTo(4);

    kit.release();
    finish(Mono.fromFuture(launch).then(closings));
    assertThat(kit.launches()).isOne();
  }

  @Test
  void aCancelledJobThatWritesStillRunsAllItsSteps() {
    DeviceBuffer<int[]> x = ints(new int[20_000]);
    Mono<Void> job =
        device.execute(
            steps -> {
              steps.launch(affine(x, 1, 1));
              steps.write(x, 1, new int[19_999]);
              steps.launch(affine(x, 10, 2));
            });

    held(job).cancel(true);
    kit.release();

    assertThat(await(x.read(0, 2))).containsExactly(12, 2);
  }

  @Test
  void aLaunchBehindOneOfUnknownLengthCanStillBeCancelled() {
    DeviceBuffer<int[]> x = ints(0);
    held(device.launch(affine(x, 10, 1)));
    Disposable second = device.launch(affine(x, 10, 2)).subscribe();
    device.launch(affine(x, 10, 3)).subscribe();
    catchUp(device);

    second.dispose();
    kit.release();

    assertThat(await(x.read())).containsExactly(13);
    assertThat(kit.launches()).isEqualTo(2);
  }

  @Test
  void aJobWaitsForAllOfItsPredecessorsOnDifferentStreams() {
    DeviceBuffer<int[]> a = ints(1);
    DeviceBuffer<int[]> b = ints(2, 2);
    held(device.launch(affine(a, 10, 0)));
    device.launch(affine(b, 10, 0)).subscribe();

    Mono<Void> copy = begin(a.copyTo(0, b, 0, 1));
    Mono<int[]> read = begin(b.read());
    catchUp(device);
    kit.step(1);
    await(kit.heldLaunch());
    kit.release();

    finish(copy);
    assertThat(await(read)).containsExactly(10, 20);
  }

  @Test
  void aJobCancelledWhileItWaitsForMemoryLetsTheNextThrough() {
    held(device.execute(job -> job.launch(affine(job.scratch(INT, MEMORY / 6), 0, 0))));
    Disposable large = device.allocate(INT, MEMORY / 6).subscribe();
    Mono<Void> small = begin(device.allocate(INT, 1).flatMap(DeviceBuffer::close));
    catchUp(device);

    large.dispose();

    finish(small);
    assertThat(device.memory().peak()).isEqualTo(MEMORY / 6 * 4 + 4);
  }
}
