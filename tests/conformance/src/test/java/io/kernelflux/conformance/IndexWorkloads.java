package io.kernelflux.conformance;

import static io.kernelflux.ElementType.DOUBLE;
import static io.kernelflux.ElementType.FLOAT;
import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.LoopStrategy;
import io.kernelflux.Reductions;
import io.kernelflux.examples.BreadthFirstSearch;
import io.kernelflux.examples.Jacobi;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;

/** Tiny jobs that between them launch every index kernel that the project ships. */
final class IndexWorkloads {
  /** Just too long for the host to reduce alone, and no multiple of a share. */
  private static final int LENGTH = 1030;

  private IndexWorkloads() {}

  static Mono<Void> reductions(Device device) {
    return device
        .usingMany(
            scope ->
                Flux.just(INT, LONG, FLOAT, DOUBLE)
                    .concatMap(type -> scope.allocate(type, LENGTH))
                    .concatMapDelayError(IndexWorkloads::reduceOnes))
        .then();
  }

  static Mono<Void> exampleLoops(Device device, LoopStrategy strategy) {
    // A diamond, so that two vertices find a third at once, and a vertex that none reaches.
    BreadthFirstSearch diamond =
        new BreadthFirstSearch(new int[] {0, 2, 3, 4, 4, 4}, new int[] {1, 2, 3, 3});
    Jacobi system = new Jacobi(new double[] {8, 1, 1, 8}, new double[] {9, 9});
    return Mono.whenDelayError(
        diamond
            .distancesFrom(0, device, strategy)
            .doOnNext(distances -> assertThat(distances).containsExactly(0, 1, 1, 2, -1)),
        system
            .solve(1e-3, device, strategy)
            .doOnNext(solution -> assertThat(solution.converged()).isTrue()));
  }

  private static <A> Mono<?> reduceOnes(DeviceBuffer<A> x) {
    return x.fill(1)
        .thenMany(
            Flux.concatDelayError(
                Reductions.sum(x), Reductions.dot(x, x), Reductions.min(x), Reductions.max(x)))
        .map(Number::intValue)
        .collectList()
        .doOnNext(results -> assertThat(results).containsExactly(LENGTH, LENGTH, 1, 1));
  }
}
