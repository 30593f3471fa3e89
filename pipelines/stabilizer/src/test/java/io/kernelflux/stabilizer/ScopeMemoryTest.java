package io.kernelflux.stabilizer;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceMemoryException;
import io.kernelflux.DeviceOptions;
import io.kernelflux.ElementType;
import io.kernelflux.testkit.TestDevice;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

/** What {@link Stabilizers#using} sets aside. */
class ScopeMemoryTest {
  private static final Tableau STATE = Tableau.random(500, 1);
  private static final int LIMIT = 4 << 20;

  @AutoClose
  private final TestDevice kit = TestDevice.open(DeviceOptions.defaults().withMemoryLimit(LIMIT));

  private final Stabilizers stabilizers = Stabilizers.on(kit.device());

  @Test
  void whatTakesThreeCopiesStaysWithinTheReservation() {
    long reserved = reserved();

    stabilizers
        .using(
            STATE,
            state ->
                state
                    .check()
                    .then(state.logicals())
                    .then(state.bigram())
                    .then(state.expectation(STATE.row(0))))
        .block();

    assertThat(kit.device().memory().peak()).isEqualTo(reserved);
  }

  @Test
  void aDeviceWithRoomForOnlyTwoCopiesStillGivesAForm() {
    long tooMany = (LIMIT - reserved()) / Long.BYTES + 1;

    Mono<Pivots> beside =
        kit.device()
            .using(
                scope ->
                    scope
                        .allocate(ElementType.LONG, tooMany)
                        .then(stabilizers.using(STATE, DeviceTableau::canonicalize)));

    StepVerifier.create(beside.map(Pivots::rank)).expectNext(STATE.qubits()).verifyComplete();
  }

  @Test
  void aBodyThatLacksMemoryIsNotRunAgain() {
    AtomicInteger runs = new AtomicInteger();

    Mono<?> greedy =
        stabilizers.using(
            STATE,
            state -> {
              runs.incrementAndGet();
              return kit.device().allocate(ElementType.LONG, LIMIT);
            });

    StepVerifier.create(greedy).verifyError(DeviceMemoryException.class);
    assertThat(runs).hasValue(1);
  }

  private long reserved() {
    return stabilizers
        .using(STATE, state -> Mono.just(kit.device().memory().used()))
        .blockOptional()
        .orElseThrow();
  }
}
