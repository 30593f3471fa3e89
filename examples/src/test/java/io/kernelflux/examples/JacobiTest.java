package io.kernelflux.examples;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

class JacobiTest {
  private static final int N = 301;
  private static final double TOLERANCE = 1e-8;

  @TestFactory
  Stream<DynamicNode> stopsAtTheSweepThatPlainJavaDoes() {
    Random random = new Random(1);
    double[] a = random.doubles(N * N).toArray();
    IntStream.range(0, N).forEach(i -> a[i * N + i] = N);
    double[] b = random.doubles(N).toArray();
    double[] x = new double[N];
    int sweeps = iterate(a, b, x);
    return OnEveryStrategy.check(
        (device, strategy) -> {
          Jacobi.Solution solution = new Jacobi(a, b).solve(TOLERANCE, device, strategy).block();
          assertThat(solution.converged()).isTrue();
          assertThat(solution.sweeps()).isEqualTo(sweeps);
          assertThat(solution.x().stream().mapToDouble(value -> value).toArray())
              .containsExactly(x, within(1e-14));
        });
  }

  @TestFactory
  Stream<DynamicNode> givesUpOnASystemThatDivergesToNaN() {
    Jacobi diverging = new Jacobi(new double[] {1, 100, 100, 1}, new double[] {1, 1});
    return OnEveryStrategy.check(
        (device, strategy) -> {
          Jacobi.Solution solution = diverging.solve(TOLERANCE, device, strategy).block();
          assertThat(solution.converged()).isFalse();
          assertThat(solution.sweeps()).isEqualTo(Jacobi.MAX_SWEEPS);
        });
  }

  /** Solves for x in place, and returns the number of sweeps. */
  private static int iterate(double[] a, double[] b, double[] x) {
    for (int sweeps = 1; ; sweeps++) {
      double[] residual = b.clone();
      for (int k = 0; k < a.length; k++) {
        residual[k % N] -= a[k] * x[k / N];
      }
      if (Arrays.stream(residual).allMatch(r -> Math.abs(r) <= TOLERANCE)) {
        return sweeps;
      }
      Arrays.setAll(x, i -> x[i] + residual[i] / a[i * N + i]);
    }
  }
}
