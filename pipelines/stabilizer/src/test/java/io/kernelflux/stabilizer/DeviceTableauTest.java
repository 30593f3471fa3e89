package io.kernelflux.stabilizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.kernelflux.DeviceException;
import io.kernelflux.LoopStrategy;
import io.kernelflux.reference.PauliRows;
import io.kernelflux.testkit.Leaks;
import io.kernelflux.testkit.TestDevice;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

/** A canonicalization that is held "still running", and what other threads do meanwhile. */
class DeviceTableauTest {
  private static final int PANELS = 10;
  private static final int LAUNCHES_PER_PANEL = 4;

  /** Valid, and with pivots in every panel of both passes. */
  private static final Tableau STATE = halfXHalfZ();

  private static final Tableau OTHER = Tableau.random(STATE.qubits(), 2);
  private static final CanonicalForm EXPECTED = Expected.standardForm(STATE, true);

  private final TestDevice kit = TestDevice.open();
  private final Stabilizers stabilizers = Stabilizers.on(kit.device());

  @AfterEach
  void noMemoryIsLeft() {
    kit.close();
  }

  @Test
  void downloadOverwriteAndCloseFromOtherThreadsWaitTheirTurns() {
    DeviceTableau tableau = stabilizers.upload(STATE).block();
    CompletableFuture<Pivots> ranks = heldAfter(9, tableau.canonicalize());

    CompletableFuture<Tableau> canonical = fromAnotherThread(tableau.download());
    CompletableFuture<Void> overwrite = fromAnotherThread(tableau.overwrite(OTHER));
    CompletableFuture<Tableau> replaced = fromAnotherThread(tableau.download());
    CompletableFuture<Void> close = fromAnotherThread(tableau.close());
    StepVerifier.create(tableau.download()).verifyError(IllegalStateException.class);
    assertThat(List.of(ranks, canonical, overwrite, replaced, close)).noneMatch(Future::isDone);

    kit.release();
    close.join();
    assertThat(new CanonicalForm(canonical.join(), ranks.join())).isEqualTo(EXPECTED);
    assertThat(replaced.join()).isEqualTo(OTHER);
    assertThat(kit.device().memory().used()).isZero();
  }

  @ParameterizedTest
  @EnumSource(names = {"HOST_ASYNC", "HOST_SYNC"})
  void aCancelBeforeAnyLaunchLeavesTheSameGroupSignsIncluded(LoopStrategy strategy) {
    CanonicalOptions options = CanonicalOptions.defaults().withStrategy(strategy);
    Set<Tableau> leftBehind = new HashSet<>();

    for (int launches = 0; launches <= 1 + PANELS * LAUNCHES_PER_PANEL; launches++) {
      DeviceTableau tableau = stabilizers.upload(STATE).block();
      CompletableFuture<Pivots> ranks = heldAfter(launches, tableau.canonicalize(options));
      CompletableFuture<Tableau> download = fromAnotherThread(tableau.download());
      tableau.close().subscribe();

      ranks.cancel(true);
      kit.release();

      assertThat(Expected.standardForm(download.join(), true)).isEqualTo(EXPECTED);
      leftBehind.add(download.join());
    }

    // A cancel during the prologue may come before the first iteration is enqueued, or after.
    leftBehind.remove(STATE);
    // Only HOST_SYNC can stop after every single iteration.
    assertThat(leftBehind).hasSizeBetween(strategy == LoopStrategy.HOST_SYNC ? PANELS : 2, PANELS);
  }

  @ParameterizedTest
  @EnumSource(names = {"RREF", "GOTTESMAN", "CLIPPED", "STIM"})
  void aCancelledFormKeepsTheGroupAndTheOrderOfColumns(Form form) {
    CanonicalOptions options =
        CanonicalOptions.defaults().withForm(form).withStrategy(LoopStrategy.HOST_SYNC);
    CanonicalOptions chosen =
        form == Form.RREF
            ? options.withQubits(IntStream.range(0, 200).map(q -> 199 - q).toArray())
            : options;

    assertCancelKeepsTheGroup(tableau -> tableau.canonicalize(chosen));
  }

  @Test
  void aCancelledTraceOutLosesNoRow() {
    assertCancelKeepsTheGroup(
        tableau -> tableau.traceOut(IntStream.range(1, STATE.qubits()).toArray()));
  }

  @Test
  void aCancelledScopeFreesItsTableauOnlyOnceTheDeviceHasDrained() {
    heldAfter(9, stabilizers.using(STATE, DeviceTableau::canonicalize)).cancel(true);

    assertThatExceptionOfType(AssertionError.class)
        .isThrownBy(() -> Leaks.assertNone(kit.device(), Duration.ZERO));

    kit.release();
    Leaks.assertNone(kit.device());
    assertThat(kit.launches("storeRows")).isOne();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "loadTiles",
        "findPivots",
        "buildPivots",
        "selectPivots",
        "applyPivots",
        "storeRows"
      })
  void aFaultMarksTheTableauUntilItIsOverwritten(String kernel) {
    DeviceTableau tableau = stabilizers.upload(OTHER).block();
    kit.failNextLaunch(kernel);

    StepVerifier.create(tableau.canonicalize()).verifyError(DeviceException.class);

    for (Mono<?> read : List.of(tableau.download(), tableau.canonicalize())) {
      assertThatExceptionOfType(DeviceException.class)
          .isThrownBy(read::block)
          .havingCause()
          .withMessageContaining(kernel);
    }
    StepVerifier.create(
            tableau.overwrite(STATE).then(tableau.canonicalize()).then(tableau.download()))
        .expectNext(EXPECTED.tableau())
        .verifyComplete();
    tableau.close().block();
  }

  @Test
  void aTableauOfAnotherShapeCannotOverwriteIt() {
    Mono<Tableau> afterRefusal =
        stabilizers.using(
            STATE,
            tableau ->
                tableau
                    .overwrite(Tableau.parse("XX"))
                    .thenReturn(OTHER)
                    .onErrorResume(IllegalArgumentException.class, e -> tableau.download()));

    StepVerifier.create(afterRefusal).expectNext(STATE).verifyComplete();
  }

  private void assertCancelKeepsTheGroup(Function<DeviceTableau, Mono<?>> operation) {
    DeviceTableau tableau = stabilizers.upload(STATE).block();

    tableau.check().block();
    heldAfter(2, operation.apply(tableau)).cancel(true);
    kit.release();

    Tableau leftBehind = tableau.download().block();
    assertThat(leftBehind).isNotEqualTo(STATE);
    assertThat(Expected.standardForm(leftBehind, true)).isEqualTo(EXPECTED);
    tableau.close().block();
  }

  private <T> CompletableFuture<T> heldAfter(int launches, Mono<T> operation) {
    kit.step(launches);
    CompletableFuture<T> outcome = operation.toFuture();
    kit.heldLaunch().block();
    return outcome;
  }

  private static <T> CompletableFuture<T> fromAnotherThread(Mono<T> operation) {
    return CompletableFuture.supplyAsync(operation::toFuture, task -> new Thread(task).start())
        .join();
  }

  /** Products of the rows X X and Z Z on each pair of qubits, with random signs. */
  private static Tableau halfXHalfZ() {
    int qubits = PANELS / 2 * Long.SIZE;
    Random random = new Random(1);
    PauliRows state = PauliRows.identity(qubits, qubits);
    for (int row = 0; row < qubits; row++) {
      state.phases()[row] = 2 * random.nextInt(2);
      for (int factor = 0; factor <= row; factor++) {
        boolean used = factor == row || random.nextBoolean();
        int pair = factor / 2 * 2;
        int column = factor % 2 == 0 ? state.x(pair) : state.z(pair);
        state.set(row, column, used);
        state.set(row, column + 1, used);
      }
    }
    return Expected.tableau(state);
  }
}
