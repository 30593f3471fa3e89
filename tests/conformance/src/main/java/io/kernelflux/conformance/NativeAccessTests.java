package io.kernelflux.conformance;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.conformance.IndexKernelTests.ADD_INDEX;
import static io.kernelflux.conformance.Waits.PATIENCE;
import static io.kernelflux.conformance.Waits.await;
import static io.kernelflux.conformance.Waits.finish;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceException;
import io.kernelflux.LeaseException;
import io.kernelflux.Leases;
import io.kernelflux.NativeAccess;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

/** Lending handles to another library, and using its memory. */
interface NativeAccessTests extends OnDevice {
  @Test
  default void aWrappedHandleIsTheSameMemoryAndIsNeverFreed() {
    DeviceBuffer<int[]> owner = ints(10, 20, 30);
    CompletableFuture<Object> handle = new CompletableFuture<>();
    finish(
        device()
            .execute(
                job ->
                    job.borrow(
                        List.of(owner),
                        List.of(),
                        lent -> handle.complete(lent.handle(owner, Object.class)))));
    long used = device().memory().used();

    finish(
        device()
            .using(
                scope ->
                    scope.execute(
                        job -> {
                          DeviceBuffer<int[]> view = job.wrap(INT, 3, handle.join());
                          job.launch(ADD_INDEX.over(3).with(1, view));
                        })));

    assertThat(device().memory().used()).isEqualTo(used);
    assertThat(await(ints(7, 7, 7).read())).containsExactly(7, 7, 7);
    assertThat(await(owner.read())).containsExactly(11, 22, 33);
  }

  @Test
  default void aHandleOfAnotherKindIsRefused() {
    StepVerifier.create(device().execute(job -> job.wrap(INT, 3, "no handle")))
        .expectError(IllegalArgumentException.class)
        .verify(PATIENCE);
  }

  @Test
  default void aBorrowerHoldsTheLeaseAndMayBlock() {
    DeviceBuffer<int[]> x = ints(1);
    CompletableFuture<NativeAccess> inside = new CompletableFuture<>();
    CompletableFuture<Boolean> leave = new CompletableFuture<>();
    Mono<Void> borrowing =
        Waits.begin(
            device()
                .execute(
                    job ->
                        job.borrow(
                            List.of(),
                            List.of(x),
                            lent -> {
                              inside.complete(lent);
                              leave.join();
                            })));
    NativeAccess lent = await(inside);

    StepVerifier.create(x.read().contextWrite(Leases.failFast()))
        .expectError(LeaseException.class)
        .verify(PATIENCE);
    leave.complete(true);
    finish(borrowing);

    assertThatIllegalStateException().isThrownBy(() -> lent.handle(x, Object.class));
    assertThat(await(x.read())).containsExactly(1);
  }

  @Test
  default void aBorrowerThatThrowsMarksWhatItWasToWrite() {
    DeviceBuffer<int[]> read = ints(1);
    DeviceBuffer<int[]> written = ints(2);
    RuntimeException failure = new IllegalStateException("the other library failed");

    StepVerifier.create(
            device()
                .execute(
                    job ->
                        job.borrow(
                            List.of(read),
                            List.of(written),
                            lent -> {
                              throw failure;
                            })))
        .expectErrorMatches(failure::equals)
        .verify(PATIENCE);

    assertThat(await(read.read())).containsExactly(1);
    StepVerifier.create(written.read()).expectError(DeviceException.class).verify(PATIENCE);
  }
}
