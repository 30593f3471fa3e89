package io.kernelflux.stabilizer;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceException;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.DeviceOptions;
import io.kernelflux.ElementType;
import io.kernelflux.internal.choice.Shape;
import io.kernelflux.reference.Texture;
import io.kernelflux.testkit.TestDevice;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;
import reactor.test.publisher.TestPublisher;

@Timeout(60)
class BatchesTest {
  private static final String KERNEL = "reduceBatch";
  private static final Tableau SMALL = Tableau.random(5, 1);
  private static final Tableau LARGE = Tableau.random(257, 1);

  private final TestDevice kit = TestDevice.open();
  private final Stabilizers stabilizers = Stabilizers.on(kit.device());

  @AfterEach
  void noMemoryIsLeft() {
    kit.close();
  }

  @Test
  void whatArrivesWhileTheDeviceIsBusySharesALaunch() {
    List<Tableau> inputs = mixed(2000);
    kit.holdLaunches();

    CompletableFuture<List<CanonicalForm>> forms =
        forms(Flux.fromIterable(inputs)).collectList().toFuture();
    kit.release();

    assertThat(forms.join()).isEqualTo(expected(inputs));
    assertThat(kit.launches()).isEqualTo(3);
  }

  @Test
  void orderHoldsOverManyBatchesAndAroundLargeTableaux() {
    List<Tableau> inputs =
        Flux.fromIterable(mixed(9000))
            .index((i, t) -> i % 2500 < 2 ? LARGE : t)
            .collectList()
            .block();

    StepVerifier.create(forms(Flux.fromIterable(inputs)))
        .expectNextSequence(expected(inputs))
        .verifyComplete();
    assertThat(kit.launches("findPivots")).isPositive();
  }

  @ParameterizedTest
  @EnumSource
  void theWideShapeGivesTheSameForms(Form form) {
    CanonicalOptions options =
        CanonicalOptions.defaults().withForm(form).withPhases(form != Form.STIM);
    List<Tableau> inputs =
        Stream.of(Texture.values())
            .map(kind -> Expected.tableau(kind.generate(70, 67, 1)))
            .toList();
    Shape.WIDE.forceOn(kit.device());

    StepVerifier.create(
            stabilizers
                .canonicalizeAll(Flux.fromIterable(inputs), options)
                .map(BatchResult::orElseThrow))
        .expectNextSequence(inputs.stream().map(input -> Expected.form(input, options)).toList())
        .verifyComplete();
  }

  @Test
  void aSlowSourceGetsEachResultBeforeItsNextTableau() {
    TestPublisher<Tableau> source = TestPublisher.create();

    StepVerifier.create(forms(source.flux()))
        .then(() -> source.next(SMALL))
        .expectNextCount(1)
        .then(() -> source.next(SMALL, SMALL, SMALL))
        .expectNextCount(3)
        .then(source::complete)
        .verifyComplete();
  }

  @Test
  void aSourceThatBlocksDoesNotHoldResultsBack() {
    CountDownLatch delivered = new CountDownLatch(5000);
    Mono<Tableau> afterAllResults =
        Mono.fromCallable(
            () -> {
              delivered.await();
              return SMALL;
            });
    Flux<Tableau> source = Flux.just(SMALL).repeat(4999).concatWith(afterAllResults);

    StepVerifier.create(forms(source).doOnNext(form -> delivered.countDown()))
        .expectNextCount(5001)
        .verifyComplete();
  }

  @Test
  void aStalledSubscriberHoldsTheSourceBack() {
    AtomicLong small = new AtomicLong();
    AtomicLong large = new AtomicLong();

    takeThree(Flux.just(SMALL).repeat().doOnNext(tableau -> small.incrementAndGet()));
    takeThree(Flux.just(LARGE).repeat().doOnNext(tableau -> large.incrementAndGet()));

    assertThat(small).hasValueLessThanOrEqualTo(3 + 4 * 2048);
    assertThat(large).hasValueLessThanOrEqualTo(3 + 4);
  }

  @Test
  void aBadTableauFailsAloneUnlessTheCallerThrows() {
    CanonicalOptions options = CanonicalOptions.defaults().withForm(Form.RREF).withQubits(4);
    Tableau narrow = Tableau.parse("XX");
    Flux<BatchResult> results =
        stabilizers.canonicalizeAll(Flux.just(SMALL, narrow, SMALL), options);

    StepVerifier.create(results)
        .assertNext(result -> assertThat(result.form()).contains(Expected.form(SMALL, options)))
        .assertNext(
            result -> {
              assertThat(result.input()).isSameAs(narrow);
              assertThat(result.error().orElseThrow()).hasMessageContaining("no qubit 4");
            })
        .assertNext(result -> assertThat(result.error()).isEmpty())
        .verifyComplete();
    StepVerifier.create(results.map(BatchResult::orElseThrow))
        .expectNextCount(1)
        .verifyError(IllegalArgumentException.class);
  }

  @Test
  void onANearlyFullDeviceOnlyWhatCannotFitAloneFails() {
    try (TestDevice small = TestDevice.open(DeviceOptions.defaults().withMemoryLimit(1 << 20))) {
      Flux<Tableau> some = Flux.just(SMALL).repeat(499);
      Flux<Tableau> inputs = Flux.concat(some, Flux.just(Tableau.random(256, 1), LARGE), some);

      Flux<BatchResult> results =
          small
              .device()
              .usingMany(
                  scope ->
                      scope
                          .allocate(ElementType.INT, (1 << 18) - 2048)
                          .flatMapMany(
                              ballast ->
                                  Stabilizers.on(small.device())
                                      .canonicalizeAll(inputs)
                                      .concatWith(Mono.defer(ballast::close).then(Mono.empty()))));

      StepVerifier.create(results.index().filter(result -> result.getT2().form().isEmpty()))
          .assertNext(result -> assertThat(result.getT1()).isEqualTo(500))
          .assertNext(
              result ->
                  assertThat(result.getT2().error())
                      .containsInstanceOf(DeviceMemoryException.class))
          .verifyComplete();
    }
  }

  @Test
  void theSourcesErrorComesAfterTheResultsBeforeIt() {
    Flux<Tableau> source =
        Flux.just(SMALL).repeat(99).concatWith(Mono.error(new Exception("read")));

    StepVerifier.create(forms(source), 1)
        .expectNextCount(1)
        .thenRequest(99)
        .expectNextCount(99)
        .verifyErrorMessage("read");
  }

  @Test
  void aDeviceFaultEndsTheFluxInItsTurnAndCancelsTheSource() {
    TestPublisher<Tableau> source = TestPublisher.create();
    kit.failLaunch(KERNEL, 2);

    StepVerifier.create(stabilizers.canonicalizeAll(source))
        .then(() -> source.next(SMALL))
        .expectNextCount(1)
        .then(() -> source.next(SMALL))
        .verifyError(DeviceException.class);
    source.assertCancelled();
  }

  @Test
  void aCancelInMidLaunchStopsTheSourceAndFreesTheMemory() {
    TestPublisher<Tableau> source = TestPublisher.create();
    kit.holdLaunches();

    StepVerifier.create(stabilizers.canonicalizeAll(source))
        .then(() -> source.next(SMALL, SMALL, SMALL))
        .then(() -> assertThat(kit.heldLaunch().block()).isEqualTo(KERNEL))
        .thenCancel()
        .verify();
    source.assertCancelled();
  }

  @Test
  void theSourceSeesTheSubscribersContextAndMayBeEmpty() {
    Flux<Tableau> source = Flux.deferContextual(context -> context.<Flux<Tableau>>get("source"));

    StepVerifier.create(forms(source).contextWrite(context -> context.put("source", Flux.empty())))
        .verifyComplete();
    assertThat(kit.launches()).isZero();
  }

  private void takeThree(Flux<Tableau> source) {
    StepVerifier.create(forms(source), 3)
        .expectNextCount(3)
        .thenCancel()
        .verify(Duration.ofMinutes(1));
  }

  private Flux<CanonicalForm> forms(Flux<Tableau> inputs) {
    return stabilizers.canonicalizeAll(inputs).map(BatchResult::orElseThrow);
  }

  private static List<Tableau> mixed(int count) {
    return IntStream.range(0, count)
        .mapToObj(i -> Expected.tableau(Texture.DENSE.generate(1 + i % 7, 1 + i % 90, i)))
        .toList();
  }

  private static List<CanonicalForm> expected(List<Tableau> inputs) {
    return inputs.stream().map(input -> Expected.standardForm(input, true)).toList();
  }
}
