package io.kernelflux.dec;

import static io.kernelflux.dec.FieldType.DUAL1;
import static io.kernelflux.dec.FieldType.PRIMAL0;
import static io.kernelflux.dec.Samples.distance;
import static io.kernelflux.dec.Samples.evaluate;
import static io.kernelflux.dec.Samples.largest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.test.StepVerifier;

class SolveTest {
  private static final DecOptions SINGLE = DecOptions.defaults().withPrecision(Precision.SINGLE);

  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aPoissonSolveUndoesTheLaplacianUpToAConstant(int n) {
    Mesh mesh = Samples.irregular(n, random);
    Map<String, Field> u = Map.of("u", Samples.random(mesh, PRIMAL0, random));

    assertThat(largest(evaluate("d(poisson(laplacian(u) + 7) - u)", u))).isLessThan(1e-7);
    assertThat(Arrays.stream(evaluate("star(poisson(u))", u).array()).sum())
        .isCloseTo(0, within(1e-13));
  }

  @Test
  void fixedValuesGiveTheHarmonicFunctionBetweenThem() {
    Mesh mesh = Mesh.grid(12, 9);
    Field saddle = Field.atVertices(mesh, (x, y, z) -> x * x - y * y + 3);
    Map<String, Field> fields = Map.of("g", saddle, "wall", Field.onBoundary(mesh, PRIMAL0));

    assertThat(distance(evaluate("poisson(0*g, wall, wall*g)", fields), saddle)).isLessThan(1e-8);
  }

  @Test
  void eachPieceOfAMeshIsSolvedOnItsOwn() {
    Mesh ball = Mesh.icosphere(1);
    int half = ball.count(0);
    double[] one = ball.points();
    int[] cells = ball.simplices(2);
    Mesh two =
        Mesh.of(
            2,
            IntStream.range(0, 2 * one.length)
                .mapToDouble(i -> i < one.length ? one[i] : one[i - one.length] + 5)
                .toArray(),
            IntStream.concat(Arrays.stream(cells), Arrays.stream(cells).map(v -> v + half))
                .toArray());
    double[] pin = new double[2 * half];
    pin[3] = 1;
    Map<String, Field> fields =
        Map.of("f", Field.atVertices(two, (x, y, z) -> z + 1), "pin", Field.of(two, PRIMAL0, pin));

    Field pinned = evaluate("poisson(f, pin)", fields);
    Field residual = evaluate("laplacian(poisson(f, pin)) - f", fields);

    assertThat(pinned.get(3)).isZero();
    assertThat(residual.get(0)).isCloseTo(0, within(1e-8));
    assertThat(residual.get(half)).as("the free piece lost its mean").isCloseTo(-6, within(1e-8));
  }

  @Test
  void aSourceThatIsZeroConstantOrNanNeedsNoSpecialCare() {
    Map<String, Field> u = Map.of("u", Field.constant(Mesh.icosphere(2), PRIMAL0, 0.1));

    assertThat(largest(evaluate("poisson(0*u)", u))).isZero();
    assertThat(largest(evaluate("poisson(u)", u))).isLessThan(1e-14);
    assertThat(largest(evaluate("star(star(d(0*u)))", u))).isZero();
    assertThat(evaluate("poisson(sqrt(-u))", u).get(5)).isNaN();
  }

  /** In nanometres, the squares of a residual are far below the range of a float. */
  @ParameterizedTest
  @ValueSource(doubles = {1, 1e-9, 1e9})
  void singlePrecisionSolvesInAnyUnits(double size) {
    Mesh mesh = Mesh.grid(30, 30, size, size);
    Map<String, Field> u =
        Map.of("u", Field.atVertices(mesh, (x, y, z) -> Math.cos(Math.PI * x / size)));

    Field exact = evaluate("poisson(u)", u);

    assertThat(distance(evaluate(SINGLE, "poisson(u)", u), exact))
        .isLessThan(1e-3 * largest(exact));
  }

  @ParameterizedTest
  @ValueSource(doubles = {1, 3, 30})
  void theGeometricStarIsInvertedOnThinTriangles(double stretch) {
    Mesh square = Samples.scrambled(Mesh.grid(12, 12), random);
    double[] points = square.points();
    Arrays.setAll(points, i -> i % 3 == 0 ? stretch * points[i] : points[i]);
    Mesh mesh = Mesh.of(2, points, square.simplices(2));
    Map<String, Field> g = Map.of("g", Samples.random(mesh, DUAL1, random));

    Field primal = evaluate("star(g)", g);

    assertThat(distance(evaluate("-star(a)", Map.of("a", primal)), evaluate("g", g)))
        .isLessThan(1e-8);
  }

  @Test
  void aPoissonSolveThatRunsOutSaysHowFarItGot() {
    Dec impatient = Dec.on(Samples.JVM, DecOptions.defaults().withSolverIterations(3));

    StepVerifier.create(
            impatient.evaluate(
                "poisson(f)", Map.of("f", Samples.random(Mesh.grid(9, 9), PRIMAL0, random))))
        .verifyErrorSatisfies(
            error ->
                assertThat(error)
                    .isInstanceOf(SolverException.class)
                    .hasMessageContainingAll("Poisson", "after 3 iterations", "about 1e"));
  }
}
