package io.kernelflux.conformance;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.LoopStrategy;
import io.kernelflux.examples.BreadthFirstSearch;
import io.kernelflux.examples.Jacobi;
import reactor.core.publisher.Mono;

/** Tiny jobs that launch the examples' kernels. */
final class ExampleWorkloads {
  private ExampleWorkloads() {}

  static Mono<Void> loops(Device device, LoopStrategy strategy) {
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
}
