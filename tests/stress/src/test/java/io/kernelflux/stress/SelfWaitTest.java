package io.kernelflux.stress;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.stress.Await.assertFailure;
import static io.kernelflux.stress.Await.result;
import static io.kernelflux.stress.Await.until;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.DeviceOptions;
import io.kernelflux.Devices;
import io.kernelflux.LeaseException;
import io.kernelflux.NativeAccess;
import io.kernelflux.testkit.TestDevice;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** A user's code holds a lease or memory, and waits for an operation that needs it. */
class SelfWaitTest extends OnTestDevice {
  @Test
  void aSectionThatBlocksOnItsOwnBufferIsToldSo() {
    List<Mono<?>> bodies =
        List.of(
            Mono.fromCallable(() -> x.read().block()),
            x.read().map(values -> x.read().toFuture().join()),
            x.read().doOnNext(values -> y.fill(0).then(y.read()).then(x.fill(9)).block()),
            x.read().doOnNext(values -> device.exclusively(List.of(x), Mono.empty()).block()));

    for (Mono<?> body : bodies) {
      assertFailure(device.exclusively(List.of(x), body))
          .hasStackTraceContaining("LeaseException")
          .hasMessageContaining("the exclusive section that holds its buffer is blocked on it");
    }
    assertThat(result(value(x))).isEqualTo(1);
  }

  @Test
  void aCloseThatItBlocksOnFailsButGoesOn() {
    assertFailure(device.exclusively(List.of(x), Mono.fromRunnable(() -> x.close().block())))
        .isInstanceOf(LeaseException.class);

    until(() -> device.memory().used() == Integer.BYTES);
  }

  @Test
  void soIsABorrower() {
    assertFailure(
            device.execute(job -> job.borrow(List.of(), List.of(y), lent -> y.read().block())))
        .hasMessageContaining("the borrower that holds its buffer");
  }

  @Test
  void whatASectionOnlySubscribesRunsAfterIt() {
    Mono<CompletableFuture<Integer>> body =
        Mono.fromSupplier(() -> value(x).toFuture()).delayUntil(later -> x.fill(7));

    assertThat(result(result(device.exclusively(List.of(x), body)))).isEqualTo(7);
  }

  @Test
  void thatHoldsEvenIfTheSectionThenBlocksOnSomethingElse() {
    DeviceOptions impatient = DeviceOptions.defaults().withStandstillLimit(Duration.ofMillis(100));
    Device other = Devices.jvm(impatient);
    DeviceBuffer<int[]> z = result(other.allocate(INT, 1));
    // It ends only after its device has reviewed its waits several times.
    Mono<?> somethingElse =
        other.exclusively(List.of(z), blockingElsewhere(z.read())).onErrorComplete();
    Mono<CompletableFuture<Integer>> body =
        Mono.fromCallable(
            () -> {
              CompletableFuture<Integer> later = value(x).toFuture();
              somethingElse.block();
              return later;
            });

    assertThat(result(result(device.exclusively(List.of(x), body)))).isEqualTo(1);
    result(other.close());
  }

  @Test
  void aBorrowerThatWaitsInAnotherWayIsToldAtTheStandstillLimit() {
    Device other = Devices.jvm(DeviceOptions.defaults().withStandstillLimit(Duration.ofMillis(50)));
    DeviceBuffer<int[]> z = result(other.allocate(INT, 1));
    CompletableFuture<Throwable> told = new CompletableFuture<>();
    Consumer<NativeAccess> borrower =
        lent -> {
          z.read().subscribe(values -> {}, told::complete);
          assertThat(told.join()).hasMessageContainingAll("the borrower", "withStandstillLimit");
        };

    result(other.execute(job -> job.borrow(List.of(), List.of(z), borrower)));
    result(other.close());
  }

  @Test
  void aWaitOnAnotherThreadEndsAtTheStandstillLimit() {
    DeviceOptions impatient =
        DeviceOptions.defaults()
            .withMemoryLimit(CAPACITY)
            .withStandstillLimit(Duration.ofMillis(50));
    try (TestDevice second = TestDevice.open(impatient)) {
      Device other = second.device();
      DeviceBuffer<int[]> z = result(other.allocate(INT, 1));

      assertFailure(other.exclusively(List.of(z), blockingElsewhere(z.read())))
          .isInstanceOf(LeaseException.class)
          .hasMessageContainingAll("nothing has happened", "withStandstillLimit");
      assertFailure(other.using(MOST, scope -> blockingElsewhere(allocateBytes(other, MOST))))
          .isInstanceOf(DeviceMemoryException.class)
          .hasMessageContainingAll("nothing has happened", "withStandstillLimit");
      result(z.close());
    }
  }

  private static Mono<?> blockingElsewhere(Mono<?> operation) {
    return Mono.fromCallable(operation::block).subscribeOn(Schedulers.boundedElastic());
  }
}
