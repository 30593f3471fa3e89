package io.kernelflux.stress;

import static io.kernelflux.stress.Await.assertFailure;
import static io.kernelflux.stress.Await.result;
import static io.kernelflux.stress.Await.until;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceMemoryException;
import io.kernelflux.DeviceScope;
import java.util.concurrent.CompletableFuture;
import java.util.function.IntFunction;
import org.junit.jupiter.api.Test;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.publisher.Sinks;

/** Scopes that reserve nothing, and together need more than the device has. */
class ScopeWaitTest extends OnTestDevice {
  private static final int EIGHTH = CAPACITY / 8 - 4;

  @Test
  void eachWaitsForTheOthers() {
    assertAllFinish(i -> device.using(scope -> step(scope, MOST, Mono.empty())));
  }

  @Test
  void scopesThatGrowLeaveRoomForTheOldest() {
    assertAllFinish(i -> device.using(scope -> threeSteps(scope)));
  }

  @Test
  void soDoTheyInsideAnotherScope() {
    Flux<Void> inner = Flux.range(0, 30).flatMap(i -> device.using(scope -> threeSteps(scope)));

    result(device.using(outer -> step(outer, EIGHTH, inner.then())));
  }

  @Test
  void andWithScopesInsideThem() {
    assertAllFinish(
        i -> device.using(scope -> step(scope, EIGHTH, device.using(this::threeSteps))));
  }

  @Test
  void aScopeThatStaysDoesNotKeepOthersFromWhatIsFree() {
    Disposable stays = holding(body -> device.using(scope -> step(scope, MOST, body)));

    assertAllFinish(i -> device.using(scope -> step(scope, EIGHTH, Mono.empty())));
    stays.dispose();
  }

  @Test
  void ofTwoThatWaitForEachOtherOneFailsAndTheOtherFinishes() {
    Sinks.Empty<Void> bothHold = Sinks.empty();
    Mono<Void> greedy =
        device.using(
            scope ->
                step(scope, EIGHTH, bothHold.asMono().then(step(scope, 7 * EIGHTH, Mono.empty()))));
    CompletableFuture<Void> older = greedy.toFuture();
    CompletableFuture<Void> younger = greedy.toFuture();
    until(() -> device.memory().used() > 2 * EIGHTH && device.statistics().queueDepth() == 0);

    bothHold.tryEmitEmpty().orThrow();

    Mono<Void> first = Mono.fromFuture(older.applyToEither(younger, none -> none));
    assertFailure(first)
        .isInstanceOf(DeviceMemoryException.class)
        .hasMessageContaining("are waiting for memory too");
    result(older.isCompletedExceptionally() ? younger : older);
  }

  @Test
  void aJobThatItsOwnScopeBlocksOnFailsWithoutAStandstill() {
    assertFailure(device.using(MOST, scope -> Mono.fromRunnable(() -> result(jobOfBytes(MOST)))))
        .isInstanceOf(DeviceMemoryException.class)
        .hasMessageNotContaining("nothing has happened");
  }

  private void assertAllFinish(IntFunction<Mono<Void>> scope) {
    long finished = result(Flux.range(0, 30).flatMap(i -> scope.apply(i).thenReturn(i)).count());

    assertThat(finished).isEqualTo(30);
  }

  private Mono<Void> threeSteps(DeviceScope scope) {
    return step(scope, EIGHTH, step(scope, EIGHTH, step(scope, EIGHTH, Mono.empty())));
  }

  /** Uses its buffer last, so that no search can find it lost. */
  private static Mono<Void> step(DeviceScope scope, int bytes, Mono<Void> meanwhile) {
    return allocateBytes(scope, bytes).flatMap(own -> meanwhile.then(own.fill(0, 1, 1)));
  }
}
