package io.kernelflux.stress;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.stress.Await.assertFailure;
import static io.kernelflux.stress.Await.result;
import static io.kernelflux.stress.Kernels.add;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.LeaseException;
import io.kernelflux.Leases;
import io.kernelflux.testkit.TestDevice;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

class SectionTest extends OnTestDevice {
  @Test
  void nothingComesBetweenAReadAndAWrite() {
    Mono<Void> increment = locking(x, value(x).flatMap(old -> x.fill(old + 1)));

    result(Flux.range(0, 100).flatMap(i -> i % 2 == 0 ? increment : increase(x, 1)).then());

    assertThat(result(value(x))).isEqualTo(101);
  }

  @Test
  void operationsInsideTakeTurnsInOrder() {
    Mono<Integer> together = Flux.merge(x.fill(5).cast(Integer.class), value(x)).single();

    assertThat(result(locking(x, together))).isEqualTo(5);
  }

  @Test
  void aNestedSectionShutsOutTheRestOfTheOuterOne() {
    Mono<Void> increment = locking(x, value(x).flatMap(old -> x.fill(old + 1)));

    result(device.exclusively(List.of(x, y), Mono.when(increment, increase(x, 10), increment)));

    assertThat(result(value(x))).isEqualTo(13);
  }

  @Test
  void aForeignBufferIsAnError() {
    for (Mono<?> foreign : List.of(y.read(), y.fill(0), y.close(), locking(y, Mono.empty()))) {
      assertFailure(locking(x, foreign))
          .isInstanceOf(LeaseException.class)
          .hasMessageContaining("could deadlock");
    }
    assertThat(result(value(y))).isEqualTo(10);
  }

  @Test
  void aNestedSectionMayUseOnlyWhatItNames() {
    assertFailure(device.exclusively(List.of(x, y), locking(x, y.read())))
        .isInstanceOf(LeaseException.class);
  }

  @Test
  void aBufferIsAllocatedUsedAndClosedInside() {
    long used = device.memory().used();
    Mono<Void> body =
        locking(x, device.upload(INT, new int[] {7}))
            .flatMap(own -> own.copyTo(0, x, 0, 1).then(own.close()));

    long usedInside = result(locking(x, body.then(Mono.fromSupplier(device::memory)))).used();

    assertThat(usedInside).isEqualTo(used);
    assertThat(result(value(x))).isEqualTo(7);
  }

  @Test
  void aScopeEndsInside() {
    Mono<Integer> scoped =
        device.using(scope -> scope.upload(INT, new int[] {7}).flatMap(OnTestDevice::value));

    assertThat(result(locking(x, scoped))).isEqualTo(7);
  }

  @Test
  void aBufferAllocatedInsideIsLeasedUntilTheEnd() {
    AtomicReference<DeviceBuffer<int[]>> born = new AtomicReference<>();
    Disposable section =
        holding(body -> locking(x, device.allocate(INT, 1).doOnNext(born::set).then(body)));

    assertFailure(born.get().read().contextWrite(Leases.failFast()))
        .isInstanceOf(LeaseException.class);
    section.dispose();
    assertThat(result(born.get().read())).containsExactly(0);
    result(born.get().close());
  }

  @Test
  void aNamedBufferCanBeClosedInside() {
    assertFailure(locking(x, x.close().then(x.read()))).hasMessageContaining("is closed");
  }

  @Test
  void aCloseFromOutsideWaitsForTheSection() {
    Sinks.Empty<Void> go = Sinks.empty();
    CompletableFuture<Integer> section =
        queued(locking(x, go.asMono().then(increase(x, 1)).then(value(x))));
    CompletableFuture<Void> closing = queued(x.close());

    assertFailure(x.read()).hasMessageContaining("is closed");
    assertThat(closing).isNotDone();
    go.tryEmitEmpty().orThrow();
    assertThat(result(section)).isEqualTo(2);
    result(closing);
  }

  @Test
  void cancelledWhileWaitingItNeverRunsAndLetsOthersPass() {
    Disposable holder = holding(body -> locking(x, body));
    CompletableFuture<Void> waiting = queued(device.exclusively(List.of(x, y), y.fill(0)));
    CompletableFuture<Integer> behind = queued(value(y));

    assertThat(device.statistics().leaseWaits()).isEqualTo(2);
    waiting.cancel(true);
    assertThat(result(behind)).isEqualTo(10);
    holder.dispose();
  }

  @Test
  void cancelledWhileHoldingItKeepsTheBufferUntilTheDeviceHasFinished() {
    running(locking(x, increase(x, 1).then(increase(x, 100)))).cancel(true);

    assertFailure(x.read().contextWrite(Leases.failFast())).isInstanceOf(LeaseException.class);
    CompletableFuture<Integer> next = queued(value(x));
    kit.release();
    assertThat(result(next)).isEqualTo(2);
  }

  @Test
  void anErrorInTheBodyEndsTheLease() {
    assertFailure(locking(x, Mono.error(new ArithmeticException())))
        .isInstanceOf(ArithmeticException.class);

    assertThat(result(value(x).contextWrite(Leases.failFast()))).isEqualTo(1);
  }

  @Test
  void onAnotherDeviceOnlyBuffersMadeInsideAreAllowed() {
    try (TestDevice second = TestDevice.open()) {
      Device other = second.device();
      DeviceBuffer<int[]> older = result(other.allocate(INT, 1));
      Mono<Void> roundTrip =
          other.using(
              scope ->
                  x.read()
                      .flatMap(values -> scope.upload(INT, values))
                      .flatMap(
                          own ->
                              other.exclusively(
                                  List.of(own),
                                  other.launch(add(own, 5)).then(value(own)).flatMap(x::fill))));

      result(locking(x, roundTrip));

      assertThat(result(value(x))).isEqualTo(6);
      assertFailure(locking(x, older.read())).isInstanceOf(LeaseException.class);
      assertFailure(locking(older, Mono.empty())).isInstanceOf(IllegalArgumentException.class);
      result(older.close());
    }
  }

  private <T> Mono<T> locking(DeviceBuffer<?> buffer, Mono<T> body) {
    return device.exclusively(List.of(buffer), body);
  }
}
