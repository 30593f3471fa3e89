package io.kernelflux.stress;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.stress.Await.assertFailure;
import static io.kernelflux.stress.Await.result;
import static io.kernelflux.stress.Await.until;
import static io.kernelflux.stress.Kernels.accumulate;
import static io.kernelflux.stress.Kernels.add;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceException;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Devices;
import io.kernelflux.Kernel;
import io.kernelflux.Loop;
import io.kernelflux.testkit.TestDevice;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;

class ShutdownTest extends OnTestDevice {
  @Test
  void aRunningLoopEndsAfterItsEpilogueAndSoDoThoseThatWaitForIt() {
    Loop endless = Loop.upTo(Integer.MAX_VALUE, add(x, 1)).withEpilogue(accumulate(x, y));
    CompletableFuture<Integer> loop = running(device.run(endless));
    CompletableFuture<int[]> reader = queued(x.read());
    CompletableFuture<Void> section = queued(device.exclusively(List.of(x), Mono.never()));
    CompletableFuture<Void> bufferClosing = queued(y.close());

    CompletableFuture<Void> closing = queued(device.close());

    assertEndedByClosing(reader, section);
    assertThat(closing).isNotDone();
    kit.release();
    assertEndedByClosing(loop);
    result(bufferClosing);
    result(closing);
    assertThat(kit.launches("accumulate")).isOne();
  }

  @Test
  void aRunningLaunchFinishesAndWhatWaitsForMemoryDoesNot() {
    CompletableFuture<Void> launch = running(jobOfBytes(MOST));
    CompletableFuture<Void> job = queued(jobOfBytes(MOST));
    CompletableFuture<Void> scope = queued(device.using(MOST, inner -> Mono.never()));

    queued(device.close());

    assertEndedByClosing(job, scope);
    kit.release();
    result(launch);
    assertThat(kit.launches()).isOne();
  }

  @Test
  void nestedSectionsWhoseBodyNeverEndsAreEndedAndTheBodyIsCancelled() {
    CompletableFuture<Boolean> inside = new CompletableFuture<>();
    CompletableFuture<Boolean> cancelled = new CompletableFuture<>();
    Mono<Void> body =
        Mono.<Void>never()
            .doOnRequest(demand -> inside.complete(true))
            .doOnCancel(() -> cancelled.complete(true));
    Mono<Void> inner = device.exclusively(List.of(x), device.allocate(INT, 1).then(body));
    CompletableFuture<Void> outer = device.exclusively(List.of(x, y), inner).toFuture();
    result(inside);

    result(device.close());

    assertEndedByClosing(outer);
    result(cancelled);
  }

  @Test
  void aJobWhoseAllocationIsPendingEndsOnceItHasArrived() {
    kit.holdAllocations();
    CompletableFuture<?> allocation = allocateBytes(device, MOST).toFuture();
    result(kit.heldAllocation());

    queued(device.close());
    kit.release();

    assertEndedByClosing(allocation);
  }

  @Test
  void laterOperationsFailAndLaterClosingsDoNot() {
    result(device.close());

    assertEndedByClosing(
        x.read().toFuture(),
        device.using(1, scope -> Mono.empty()).toFuture(),
        device.exclusively(List.of(x), Mono.empty()).toFuture());
    result(x.close().then(device.close()));
  }

  @Test
  void aKernelThatCannotBeInterruptedFailsTheCloseWhichGoesOn() {
    try (TestDevice stuck =
        TestDevice.open(DeviceOptions.defaults().withCloseLimit(Duration.ofMillis(20)))) {
      stuck.holdLaunches();
      CompletableFuture<Void> launch =
          stuck.device().execute(job -> job.launch(add(job.scratch(INT, 1), 1))).toFuture();
      result(stuck.heldLaunch());

      for (int attempt = 0; attempt < 2; attempt++) {
        assertFailure(stuck.device().close())
            .isInstanceOf(DeviceException.class)
            .hasMessageContainingAll("within 0.02 s", "kernel add", "withCloseLimit");
      }

      stuck.release();
      until(() -> launch.isDone() && stuck.device().scheduler().isDisposed());
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "while (x[INDEX] == 0) {}",
        "for (int i = INDEX; i <= 0x7fffffff; i++) {}",
        "int least = x[INDEX] - 0x7fffffff; for (int i = 0; i > least; i -= 2) {}"
      })
  void aKernelThatNeverEndsOnTheJvmIsInterrupted(String loop) {
    Device jvm = Devices.jvm(DeviceOptions.defaults().withCloseLimit(Duration.ofMillis(20)));
    Kernel spin = Kernel.of("KERNEL void spin(INOUT(int) x) { " + loop + " }");
    CompletableFuture<Void> launch =
        jvm.execute(job -> job.launch(spin.over(1).with(job.scratch(INT, 1)))).toFuture();
    until(() -> jvm.statistics().launches() > 0);

    // On a slow machine the limit may pass before the kernel has noticed.
    result(jvm.close().retry());

    assertFailure(launch)
        .isInstanceOf(DeviceException.class)
        .hasMessageContainingAll("Kernel spin", "had not ended when its device was closed");
  }

  private static void assertEndedByClosing(CompletableFuture<?>... operations) {
    for (CompletableFuture<?> operation : operations) {
      assertFailure(operation)
          .isInstanceOf(IllegalStateException.class)
          .hasMessage("Device \"test\" is closed.");
    }
  }
}
