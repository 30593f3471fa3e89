package io.kernelflux.stress;

import static io.kernelflux.stress.Await.result;
import static io.kernelflux.stress.Kernels.add;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Kernel;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

class ProgramCacheTest extends OnTestDevice {
  private static final int MORE_THAN_FIT = 600;

  @Test
  void theLeastRecentlyUsedKernelIsUnloaded() {
    Mono<Void> cold = launchVariant(-1);
    Mono<Void> hot = launchVariant(-2);
    result(cold.thenMany(manyVariants().concatMap(variant -> variant.then(hot))).then());
    long misses = device.statistics().kernelCacheMisses();

    result(hot.then(cold));

    assertThat(misses).isEqualTo(MORE_THAN_FIT + 2);
    assertThat(device.statistics().kernelCacheMisses()).isEqualTo(misses + 1);
  }

  @Test
  void theKernelOfARunningJobStaysLoaded() {
    CompletableFuture<Boolean> go = new CompletableFuture<>();
    CompletableFuture<Void> slow =
        queued(
            device.execute(
                job -> {
                  job.borrow(List.of(), List.of(), access -> go.join());
                  job.launch(add(x, 1));
                }));

    result(Flux.concat(manyVariants()).then());
    go.complete(true);

    result(slow);
    assertThat(result(value(x))).isEqualTo(2);
  }

  private Flux<Mono<Void>> manyVariants() {
    return Flux.range(0, MORE_THAN_FIT).map(this::launchVariant);
  }

  private Mono<Void> launchVariant(int number) {
    Kernel variant =
        Kernel.of("KERNEL void variant(int unused) {}")
            .withConstants(Map.of("NUMBER", number))
            .withJavaTwin(group -> {});
    return device.launch(variant.groups(1).with(0));
  }
}
