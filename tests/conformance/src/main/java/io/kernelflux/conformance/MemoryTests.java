package io.kernelflux.conformance;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.conformance.Waits.await;
import static io.kernelflux.conformance.Waits.finish;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.DeviceOptions;
import io.kernelflux.MemoryUsage;
import io.kernelflux.stabilizer.DeviceTableau;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

interface MemoryTests extends OnDevice {
  int LIMIT = 1 << 20;

  @Test
  default void whatCanNeverFitIsRefusedWithTheSizes() {
    Device small = smallDevice();

    verifyRefused(small.allocate(LONG, LIMIT), "8.0 MiB", "1.0 MiB", "withMemoryLimit");
    verifyRefused(device().allocate(LONG, 1L << 50), "8.0 PiB");

    StepVerifier.create(small.allocate(LONG, LIMIT))
        .verifyErrorSatisfies(error -> assertThat(error).hasMessageNotContaining("-Xmx"));
    assertThat(small.memory().peak()).isZero();
  }

  @Test
  default void aTableauThatCannotFitIsRefusedBeforeAnyAllocation() {
    Device small = smallDevice();
    Mono<?> canonical = Stabilizers.on(small).canonicalize(Tableau.random(1536, 1));

    verifyRefused(canonical, "1536 rows", "1536 qubits", "1.0 MiB");

    assertThat(small.memory().peak()).isZero();
  }

  @Test
  default void aResidentTableauWithNoRoomToWorkIsUntouched() {
    Tableau state = Tableau.random(1536, 1);
    DeviceTableau resident = await(Stabilizers.on(smallDevice()).upload(state));

    verifyRefused(resident.canonicalize(), "1536 rows", "only 442.0 KiB");

    assertThat(await(resident.download())).isEqualTo(state);
  }

  @Test
  default void aFullDeviceRefusesUntilABufferIsClosed() {
    Device small = smallDevice();
    DeviceBuffer<int[]> all = await(small.allocate(INT, LIMIT / 4));

    verifyRefused(small.allocate(INT, 1), "4 bytes", "0 bytes");
    finish(all.close());

    assertThat(await(small.allocate(INT, 1)).length()).isOne();
  }

  @Test
  default void jobsThatFitOnlyOneAtATimeWaitForRoom() {
    Device small = smallDevice();
    Function<Integer, Mono<int[]>> echo =
        value ->
            small.submit(
                job -> {
                  DeviceBuffer<int[]> most = job.scratch(INT, LIMIT / 6 + value);
                  job.fill(most, 0, most.length(), value);
                  return job.read(most, 0, 1);
                });

    StepVerifier.create(Flux.range(0, 20).flatMapSequential(echo).map(values -> values[0]))
        .expectNextSequence(IntStream.range(0, 20).boxed().toList())
        .verifyComplete();

    assertThat(small.memory().peak()).isLessThanOrEqualTo(LIMIT);
  }

  @Test
  default void thePoolStaysBoundedAndGivesWayToALargeBuffer() {
    Device small = smallDevice();

    for (int length = 1; length <= 1000; length++) {
      finish(small.allocate(INT, 7L * length).flatMap(DeviceBuffer::close));
      assertThat(small.memory().pooled()).isLessThan(LIMIT);
    }
    DeviceBuffer<int[]> all = await(small.allocate(INT, LIMIT / 4));

    assertThat(all.device().memory()).isEqualTo(new MemoryUsage(LIMIT, LIMIT, 0, 0));
  }

  @Test
  default void lostBuffersAreFreedBeforeAnAllocationFails() {
    Device small = smallDevice();

    Flux<Long> lengths =
        small.usingMany(
            scope -> scope.allocate(INT, LIMIT / 16).repeat(6).map(DeviceBuffer::length));

    assertThat(await(lengths.count())).isEqualTo(7);
  }

  @Test
  default void scopesThatFillTheDeviceWaitForEachOther() {
    Device small = smallDevice();
    Function<Integer, Mono<int[]>> echo =
        value ->
            small.using(
                scope ->
                    scope
                        .allocate(INT, LIMIT / 16)
                        .delayUntil(first -> first.fill(value))
                        .zipWhen(first -> scope.allocate(INT, LIMIT / 16))
                        .delayUntil(both -> both.getT1().copyTo(0, both.getT2(), 0, 1))
                        .flatMap(both -> both.getT2().read(0, 1)));

    StepVerifier.create(Flux.range(0, 20).flatMapSequential(echo).map(values -> values[0]))
        .expectNextSequence(IntStream.range(0, 20).boxed().toList())
        .verifyComplete();
  }

  private Device smallDevice() {
    return openAnother(DeviceOptions.defaults().withMemoryLimit(LIMIT));
  }

  private static void verifyRefused(Mono<?> operation, String... sizes) {
    StepVerifier.create(operation)
        .verifyErrorSatisfies(
            error ->
                assertThat(error)
                    .isInstanceOf(DeviceMemoryException.class)
                    .hasMessageContainingAll(sizes));
  }
}
