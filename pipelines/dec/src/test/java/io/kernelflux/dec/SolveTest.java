package io.kernelflux.dec;

import static io.kernelflux.dec.FieldType.DUAL1;
import static io.kernelflux.dec.FieldType.PRIMAL0;
import static io.kernelflux.dec.Samples.distance;
import static io.kernelflux.dec.Samples.evaluate;
import static io.kernelflux.dec.Samples.largest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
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

    assertThat(largest(evaluate("d(poisson(laplacian(u)) - u)", u))).isLessThan(1e-7);
    assertThat(Arrays.stream(evaluate("star(poisson(u - mean(u)))", u).array()).sum())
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
        Map.of(
            "f",
            Field.atVertices(two, (x, y, z) -> z < 2 ? z + 1 : z - 5.001),
            "pin",
            Field.of(two, PRIMAL0, pin));

    Field pinned = evaluate("poisson(f, pin)", fields);
    Field residual = evaluate("laplacian(poisson(f, pin)) - f", fields);

    assertThat(pinned.get(3)).isZero();
    assertThat(residual.get(0)).isCloseTo(0, within(1e-8));
    assertThat(residual.get(half))
        .as("the free piece lost its mean")
        .isCloseTo(0.001, within(1e-8));
  }

  @Test
  void aSourceThatIsZeroConstantOrNanNeedsNoSpecialCare() {
    Map<String, Field> u = Map.of("u", Field.constant(Mesh.icosphere(2), PRIMAL0, 0.1));

    assertThat(largest(evaluate("poisson(0*u)", u))).isZero();
    assertThat(largest(evaluate("poisson(u - mean(u))", u))).isLessThan(1e-14);
    assertThat(largest(evaluate("poisson(laplacian(u))", u))).isLessThan(1e-14);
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
  @CsvSource({
    "poisson(1 + 0*u), 100%",
    "poisson(u - 0.49), 4%",
    "2*d(poisson(laplacian(u) + 9)), mean"
  })
  void aSourceWhoseMeanIsNotZeroHasNoSolution(String expression, String mean) {
    Map<String, Field> u = Map.of("u", Field.atVertices(Mesh.grid(9, 9), (x, y, z) -> x));

    StepVerifier.create(Dec.on(Samples.JVM).evaluate(expression, u))
        .verifyErrorSatisfies(
            error ->
                assertThat(error)
                    .isInstanceOf(SolverException.class)
                    .hasMessageContainingAll(
                        "no solution", mean, "poisson(f, fixed)", "f - mean(f)"));
  }

  @Test
  void aSimulationNamesTheStepInWhichItsSourceLostItsBalance() {
    Field wave = Field.atVertices(Mesh.line(40, 1), (x, y, z) -> Math.cos(Math.PI * x));
    Simulation filling =
        Simulation.of(Map.of("f", wave, "u", wave), 0.001, 100)
            .withRate("f", "1")
            .withRate("u", "poisson(f)")
            .withIntegrator(Integrator.EULER);

    StepVerifier.create(Dec.on(Samples.JVM).simulate(filling).last())
        .verifyErrorMatches(
            error -> String.valueOf(error.getMessage()).contains("solution in step 8"));
  }

  /** The divergence of a flow that has none is all rounding, whose mean may be anything. */
  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aDivergenceIsAlwaysBalanced(boolean fusion) {
    Mesh sphere = Samples.scrambled(Mesh.icosphere(0), random);
    Map<String, Field> b = Map.of("b", Samples.random(sphere, FieldType.PRIMAL2, random));
    DecOptions options = DecOptions.defaults().withFusion(fusion);

    assertThat(largest(evaluate(options, "poisson(codiff(codiff(b)) / 3)", b))).isLessThan(1e-10);
  }

  @ParameterizedTest
  @CsvSource({"PRIMAL0,1", "DUAL0,1", "PRIMAL1,1", "DUAL0,2", "PRIMAL2,2", "DUAL3,3"})
  void theMeanIsByVolume(FieldType type, int n) {
    Mesh mesh = Irregular.MOVED.mesh(n, 3);
    Field mean = evaluate("mean(f)", Map.of("f", Exact.form(mesh, type, (x, y, z) -> 4 * x)));

    assertThat(distance(mean, Exact.form(mesh, type, (x, y, z) -> 2))).isLessThan(1e-14);
  }

  @ParameterizedTest
  @CsvSource({"1e-200, WHITNEY", "1e200, WHITNEY", "1e-290, GEOMETRIC", "1e290, GEOMETRIC"})
  void aRightHandSideMayHaveAnyMagnitude(double size, Hodge hodge) {
    DecOptions options = DecOptions.defaults().withHodge(hodge);
    Map<String, Field> u = Map.of("u", Samples.random(Irregular.MOVED.mesh(2, 4), PRIMAL0, random));
    for (String solve : List.of("poisson(laplacian(u))", "star(star(d(u)))")) {
      Field scaled = evaluate(options, solve, Map.of("u", evaluate(size + "*u", u)));

      assertThat(
              distance(evaluate("v / " + size, Map.of("v", scaled)), evaluate(options, solve, u)))
          .isLessThan(1e-8);
    }
  }

  @ParameterizedTest
  @CsvSource({"1, GEOMETRIC", "3, GEOMETRIC", "30, GEOMETRIC", "1, WHITNEY", "300, WHITNEY"})
  void aStarIsInvertedOnThinTriangles(double stretch, Hodge hodge) {
    DecOptions options = DecOptions.defaults().withHodge(hodge);
    Mesh square = Samples.scrambled(Mesh.grid(12, 12), random);
    double[] points = square.points();
    Arrays.setAll(points, i -> i % 3 == 0 ? stretch * points[i] : points[i]);
    Mesh mesh = Mesh.of(2, points, square.simplices(2));
    Map<String, Field> g = Map.of("g", Samples.random(mesh, DUAL1, random));

    Field primal = evaluate(options, "star(g)", g);

    assertThat(distance(evaluate(options, "-star(a)", Map.of("a", primal)), evaluate("g", g)))
        .isLessThan(1e-8);
  }

  @Test
  void aPoissonSolveThatRunsOutSaysHowFarItGot() {
    Dec impatient = Dec.on(Samples.JVM, DecOptions.defaults().withSolverIterations(3));

    StepVerifier.create(
            impatient.evaluate(
                "poisson(f - mean(f))",
                Map.of("f", Samples.random(Mesh.grid(9, 9), PRIMAL0, random))))
        .verifyErrorSatisfies(
            error ->
                assertThat(error)
                    .isInstanceOf(SolverException.class)
                    .hasMessageContainingAll("Poisson", "after 3 iterations", "about 1e"));
  }
}
