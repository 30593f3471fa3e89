package io.kernelflux.tensor;

import static io.kernelflux.tensor.Fixtures.CROSS;
import static io.kernelflux.tensor.Fixtures.SPINS;
import static io.kernelflux.tensor.Fixtures.await;
import static io.kernelflux.tensor.Fixtures.legs;
import static io.kernelflux.tensor.Fixtures.space;
import static io.kernelflux.tensor.Fixtures.square;
import static io.kernelflux.tensor.ScalarType.FLOAT32;
import static io.kernelflux.tensor.ScalarType.FLOAT64;
import static io.kernelflux.tensor.Symmetry.SU2;
import static io.kernelflux.tensor.Symmetry.U1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.DeviceMemoryException;
import io.kernelflux.DeviceOptions;
import io.kernelflux.testkit.TestDevice;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ForkJoinTask;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

class PlanCacheTest {
  private final TestDevice kit =
      TestDevice.open(DeviceOptions.defaults().withConstantCacheLimit(20_000));
  private final PlanCache cache = PlanCache.withLimit(200_000);
  private final Tensors tensors = Tensors.on(kit.device()).withPlanCache(cache);

  @AfterEach
  void close() {
    kit.close();
  }

  @ParameterizedTest
  @ValueSource(strings = {"SU2", "U1"})
  void aWarmPermuteIsOneLaunchAndUploadsNothing(String symmetry) {
    Space space = Space.of(Symmetry.parse(symmetry), Map.of("0", 2, "1/2", 3, "1", 2));
    DeviceTensor source =
        await(tensors.upload(SymmetricTensor.random(square(space, 2), FLOAT32, 1)));
    DeviceTensor target = await(source.apply(CROSS));
    long transfers = kit.transfers();
    long bytes = kit.device().statistics().bytesUploaded();

    await(target.assign(CROSS.withAlpha(2), source));

    assertThat(kit.launches()).isEqualTo(2).isEqualTo(kit.launches("transform_serial"));
    assertThat(kit.transfers()).isEqualTo(transfers);
    assertThat(kit.device().statistics().bytesUploaded()).isEqualTo(bytes);
    await(Mono.when(source.close(), target.close()));
  }

  @Test
  void equalSpacesThatWereBuiltApartShareAPlan() {
    for (String label : List.of("1/2", "0.5")) {
      Space space = Space.of(Symmetry.parse("su2"), Map.of(label, 2, "3", 0));
      await(
          tensors.apply(
              TensorOp.permute(legs(1, 0), legs(2, 3)),
              SymmetricTensor.zeros(square(space, 2), FLOAT64)));
    }

    assertThat(cache.builds()).isEqualTo(1);
    assertThat(cache.hits()).isEqualTo(1);
  }

  @Test
  void concurrentFirstCallsBuildOnePlan() {
    GatedSemion rules = new GatedSemion();
    SymmetricTensor source = rules.tensor();

    CompletableFuture<List<SymmetricTensor>> results =
        Flux.range(0, 8)
            .flatMap(i -> tensors.apply(GatedSemion.BRAID, source))
            .collectList()
            .toFuture();
    rules.builder.join();
    rules.gate.complete(null);

    assertThat(results.join()).hasSize(8).containsOnly(results.join().get(0));
    assertThat(cache.builds()).isEqualTo(1);
    assertThat(cache.hits()).isEqualTo(7);
  }

  @Test
  void aCancelledCallerLeavesThePlanToTheOthers() {
    GatedSemion rules = new GatedSemion();
    SymmetricTensor source = rules.tensor();
    Disposable first = tensors.apply(GatedSemion.BRAID, source).subscribe();
    assertThat(rules.builder.join().getName()).startsWith("boundedElastic");
    CompletableFuture<SymmetricTensor> second = tensors.apply(GatedSemion.BRAID, source).toFuture();

    first.dispose();
    rules.gate.complete(null);

    assertThat(second.join().space().rank()).isEqualTo(4);
    assertThat(cache.builds()).isEqualTo(1);
    assertThat(kit.launches()).isEqualTo(1);
  }

  @Test
  void anOperationKeepsItsTurnWhileItsPlanIsBuilt() {
    GatedSemion rules = new GatedSemion();
    SymmetricTensor host = rules.tensor();
    DeviceTensor source = await(tensors.upload(host));

    CompletableFuture<DeviceTensor> braided = source.apply(GatedSemion.BRAID).toFuture();
    CompletableFuture<Void> later = Mono.when(source.scale(0), source.close()).toFuture();
    rules.builder.join();
    rules.gate.complete(null);

    assertThat(await(braided.join().download()))
        .isEqualTo(await(tensors.apply(GatedSemion.BRAID, host)));
    later.join();
    await(braided.join().close());
  }

  @Test
  void otherDegeneraciesNeedNoNewRecouplingMatrix() {
    GatedSemion rules = new GatedSemion();
    rules.gate.complete(null);
    await(tensors.prepare(GatedSemion.BRAID, square(space(Symmetry.of(rules), "s", 2), 2)));
    int symbols = rules.symbols;

    await(tensors.prepare(GatedSemion.BRAID, square(space(Symmetry.of(rules), "s", 5), 2)));

    assertThat(cache.builds()).isEqualTo(2);
    assertThat(rules.symbols).isPositive().isEqualTo(symbols);
  }

  @Test
  void thousandsOfPlansStayWithinBothBudgets() {
    for (int charge = 0; charge < 2000; charge++) {
      Space space = Space.of(U1.times(SU2), Map.of(charge + "," + charge % 40 + "/2", 1));
      await(tensors.apply(TensorOp.transpose(), SymmetricTensor.zeros(square(space, 1), FLOAT64)));

      assertThat(cache.bytes()).isBetween(1L, 200_000L);
      assertThat(kit.device().memory().cached()).isLessThanOrEqualTo(20_000);
    }
    assertThat(cache.builds()).isEqualTo(2000);
  }

  @Test
  void aPlanThatIsTooLargeToKeepStillRuns() {
    SymmetricTensor source = SymmetricTensor.random(square(SPINS, 2), FLOAT64, 1);
    PlanCache none = PlanCache.withLimit(0);

    assertThat(await(tensors.withPlanCache(none).apply(CROSS, source)))
        .isEqualTo(await(tensors.apply(CROSS, source)));
    assertThat(none.bytes()).isZero();
  }

  @Test
  void aSlowPlanHoldsUpNoOther() {
    GatedSemion rules = new GatedSemion();
    CompletableFuture<SymmetricTensor> slow =
        tensors.apply(GatedSemion.BRAID, rules.tensor()).toFuture();
    rules.builder.join();

    for (int degeneracy = 1; degeneracy <= 100; degeneracy++) {
      await(tensors.prepare(TensorOp.adjoint(), square(space(U1, "0", degeneracy), 1)));
    }

    assertThat(cache.builds()).isEqualTo(100);
    rules.gate.complete(null);
    assertThat(slow.join().space().rank()).isEqualTo(4);
  }

  @Test
  void aFullHeapIsSignalledAndReleasesTheTensors() {
    Runnable exhaust =
        () -> {
          throw new OutOfMemoryError("Java heap space");
        };
    DeviceTensor source = await(tensors.upload(tensorWhosePlanRuns(exhaust)));

    assertThatThrownBy(() -> await(source.apply(GatedSemion.BRAID)))
        .isInstanceOf(DeviceMemoryException.class)
        .hasMessageContaining("-Xmx");
    await(source.close());
  }

  @Test
  void aRefusalOnAnotherThreadKeepsItsWords() {
    Runnable refuse =
        () -> {
          throw new IllegalArgumentException("Too large.");
        };
    ForkJoinTask<?> task = ForkJoinTask.adapt(refuse);
    task.quietlyInvoke();

    assertThatThrownBy(
            () -> await(tensors.apply(GatedSemion.BRAID, tensorWhosePlanRuns(task::join))))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessage("Too large.");
  }

  @Test
  void aLegMayHaveTensOfThousandsOfSectors() {
    Map<String, Integer> charges = new HashMap<>();
    for (int charge = 0; charge < 30_000; charge++) {
      charges.put(Integer.toString(charge), 1);
    }
    SymmetricTensor diagonal =
        SymmetricTensor.random(square(Space.of(U1, charges).dual(), 1), FLOAT64, 1);

    assertThat(await(tensors.apply(TensorOp.adjoint(), diagonal))).isEqualTo(diagonal);
  }

  private static SymmetricTensor tensorWhosePlanRuns(Runnable action) {
    Semion rules =
        new Semion() {
          @Override
          public Complex rSymbol(int a, int b, int c) {
            action.run();
            return super.rSymbol(a, b, c);
          }
        };
    return SymmetricTensor.random(square(space(Symmetry.of(rules), "s", 2), 2), FLOAT64, 1);
  }

  /** Holds the building of a plan at its first R symbol. */
  private static final class GatedSemion extends Semion {
    static final TensorOp BRAID = TensorOp.braid(legs(1, 0), legs(2, 3), legs(0, 1, 2, 3));

    final CompletableFuture<Thread> builder = new CompletableFuture<>();
    final CompletableFuture<Void> gate = new CompletableFuture<>();
    int symbols;

    SymmetricTensor tensor() {
      return SymmetricTensor.random(square(space(Symmetry.of(this), "s", 2), 2), FLOAT64, 1);
    }

    @Override
    public Complex rSymbol(int a, int b, int c) {
      builder.complete(Thread.currentThread());
      gate.join();
      symbols++;
      return super.rSymbol(a, b, c);
    }
  }
}
