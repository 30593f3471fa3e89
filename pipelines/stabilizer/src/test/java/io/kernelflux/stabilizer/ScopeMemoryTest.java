package io.kernelflux.stabilizer;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceMemoryException;
import io.kernelflux.DeviceOptions;
import io.kernelflux.ElementType;
import io.kernelflux.testkit.TestDevice;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.core.publisher.Flux;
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

  @ParameterizedTest
  @CsvSource({"1, 6.0", "3, 5.0", "64, 5.3", "256, 4.1"})
  void fewRowsTakeAFewTimesTheirOwnSize(int rows, double copies) {
    int qubits = 2_000_000 / rows;
    Tableau wide = Tableau.parse(("Z" + (qubits - 1) + "\n").repeat(rows));

    stabilizers
        .usingMany(
            wide,
            state ->
                Flux.fromArray(Form.values())
                    .concatMap(
                        form -> state.canonicalize(CanonicalOptions.defaults().withForm(form)))
                    .then(state.entropy(7))
                    .then(state.traceOut(9, 2)))
        .blockLast();

    assertThat(kit.device().memory().peak()).isLessThan((long) (copies * rows * qubits / 4));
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
