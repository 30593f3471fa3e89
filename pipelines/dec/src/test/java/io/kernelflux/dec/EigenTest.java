package io.kernelflux.dec;

import static io.kernelflux.dec.FieldType.PRIMAL0;
import static io.kernelflux.dec.FieldType.PRIMAL1;
import static io.kernelflux.dec.FieldType.PRIMAL2;
import static io.kernelflux.dec.Samples.JVM;
import static io.kernelflux.dec.Samples.await;
import static io.kernelflux.dec.Samples.evaluate;
import static io.kernelflux.dec.Samples.largest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.offset;

import io.kernelflux.testkit.Leaks;
import io.kernelflux.testkit.TestDevice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.core.Disposable;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

class EigenTest {
  private static final double PI_SQUARED = Math.PI * Math.PI;

  @Test
  void aSphereHasItsHarmonicsAsOftenAsTheyAreRepeated() {
    Eigenproblem sphere = Eigenproblem.of(Mesh.icosphere(2), "u", PRIMAL0, "-laplacian(u)", 10);

    assertNear(eigenvalues(sphere), 0.1, 0, 2, 2, 2, 6, 6, 6, 6, 6, 12);
  }

  @Test
  void anIrregularCubeHasItsCavityModesAndNoOthers() {
    Mesh cube = Irregular.MOVED.mesh(3, 5);
    Eigenproblem cavity =
        Eigenproblem.of(cube, "e", PRIMAL1, "codiff(d(e))", 5).withFixed(Region.boundary(cube));

    double[] inUnits =
        DoubleStream.of(eigenvalues(cavity)).map(each -> each / PI_SQUARED).toArray();

    assertNear(inUnits, 0.1, 2, 2, 2, 3, 3);
  }

  /** By Hodge's decomposition, curl curl has the spectrum of the Laplacian of 2-forms. */
  @Test
  void theFlowAroundAHoleIsInCurlCurlsNullSpaceButIsAModeOfTheLaplacian() {
    Mesh frame = squareWithAHole();

    double[] curlCurl = eigenvalues(Eigenproblem.of(frame, "a", PRIMAL1, "codiff(d(a))", 3));
    double[] ofCurls = eigenvalues(Eigenproblem.of(frame, "b", PRIMAL2, "laplacian(b)", 3));
    double[] hodge = eigenvalues(Eigenproblem.of(frame, "a", PRIMAL1, "laplacian(a)", 2));

    assertNear(curlCurl, 1e-7, ofCurls);
    assertThat(hodge[0]).isCloseTo(0, offset(1e-8));
    assertThat(hodge[1]).isLessThan(-1);
  }

  /** Between walls, the gradient of a potential that differs at the hole is null too. */
  @Test
  void aShiftMovesTheNullSpaceAndItIsStillLeftOut() {
    Mesh frame = squareWithAHole();
    Function<String, double[]> walled =
        text ->
            eigenvalues(
                Eigenproblem.of(frame, "a", PRIMAL1, text, 2).withFixed(Region.boundary(frame)));

    double[] plain = walled.apply("codiff(d(a))");

    assertThat(plain[0]).isLessThan(-1);
    assertNear(walled.apply("codiff(d(a)) + a"), 1e-7, plain[0] + 1, plain[1] + 1);
  }

  /** Weyl's law misjudges so thin a strip, and the search must move its shift. */
  @Test
  void aLongWaveguideHasItsLowestModes() {
    Mesh strip = Mesh.grid(40, 1, 400, 0.1);
    Eigenproblem problem =
        Eigenproblem.of(strip, "a", PRIMAL1, "-codiff(d(a))", 2).withFixed(Region.boundary(strip));

    assertNear(eigenvalues(problem), 0.01, PI_SQUARED / 160_000, 4 * PI_SQUARED / 160_000);
  }

  @ParameterizedTest
  @CsvSource({"0, 3", "30, 4", "2000, 3", "-1e7, 3", "30, 38", "0, 39"})
  void aStringHasItsExactDiscreteEigenvaluesNearestToZero(double shift, int count) {
    Mesh string = Mesh.line(40, 1);
    Eigenproblem problem =
        Eigenproblem.of(string, "u", PRIMAL0, "laplacian(u) + " + shift + "*u", count)
            .withFixed(Region.boundary(string));
    double[] exact =
        IntStream.range(1, 40)
            .mapToObj(k -> shift - Math.pow(80 * Math.sin(k * Math.PI / 80), 2))
            .sorted(Comparator.comparingDouble(Math::abs))
            .limit(count)
            .mapToDouble(each -> each)
            .toArray();

    assertNear(eigenvalues(problem), 1e-8, exact);
  }

  @ParameterizedTest
  @CsvSource({
    "PRIMAL0, codiff(k*d(u)) + 30*u",
    "PRIMAL0, laplacian(u) - 5*mean(u)",
    "DUAL1, laplacian(u)",
    "DUAL0, laplacian(u) + 30*u"
  })
  void theExpressionMultipliesEachModeByItsEigenvalue(FieldType type, String text) {
    Mesh mesh = Irregular.MOVED.mesh(2, 4);
    Field k = evaluate("2 + k", Map.of("k", Samples.random(mesh, FieldType.DUAL0, new Random(1))));

    for (Mode mode :
        await(Dec.on(JVM).eigen(Eigenproblem.of(mesh, "u", type, text, 3), Map.of("k", k)))) {
      Map<String, Field> fields = Map.of("u", mode.field(), "k", k);
      assertThat(largest(evaluate("%s - %s*u".formatted(text, mode.eigenvalue()), fields)))
          .isLessThan(1e-2 * largest(mode.field()));
    }
  }

  @Test
  void modesAreOrthonormalAndProgressEndsWithThem() {
    Mesh sphere = Mesh.icosphere(1);
    List<Mode.Progress> reports = new ArrayList<>();

    List<Mode> modes =
        await(
            Dec.on(JVM)
                .eigen(
                    Eigenproblem.of(sphere, "u", PRIMAL0, "laplacian(u)", 4),
                    Map.of(),
                    reports::add));

    for (Mode one : modes) {
      for (Mode other : modes) {
        Map<String, Field> pair = Map.of("u", one.field(), "v", other.field());
        assertThat(await(Dec.on(JVM).evaluateNumber("integral(u*v)", pair)))
            .isCloseTo(one.equals(other) ? 1 : 0, offset(1e-12));
      }
    }
    assertThat(modes.get(0).field().get(0)).isPositive();
    assertThat(reports).extracting(Mode.Progress::solves).isSorted();
    assertThat(reports.get(reports.size() - 1).fraction()).isEqualTo(1);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          PRIMAL0 | laplacian(u) - codiff(wedge(u, a)) | 2  | not symmetric
          PRIMAL0 | laplacian(u) + u*u                 | 2  | not linear in u
          PRIMAL0 | laplacian(u) + 1                   | 2  | a term without u
          PRIMAL0 | d(u)                               | 2  | must be primal0, as u is, but is primal1
          PRIMAL0 | codiff(a)                          | 2  | does not have the unknown u
          PRIMAL0 | laplacian(u)                       | 0  | from 1 to 1000
          PRIMAL0 | laplacian(u)                       | 10 | has 9, one for each value
          PRIMAL1 | codiff(d(u))                       | 9  | has 8, beside its null space
          """)
  void refusesWhatHasNoSuchModes(FieldType type, String text, int count, String reason) {
    Mesh mesh = Mesh.grid(2, 2);
    Map<String, Field> flow = Map.of("a", Field.constant(mesh, PRIMAL1, 1));

    StepVerifier.create(
            Mono.defer(
                () -> Dec.on(JVM).eigen(Eigenproblem.of(mesh, "u", type, text, count), flow)))
        .verifyErrorSatisfies(
            error ->
                assertThat(error)
                    .isInstanceOf(IllegalArgumentException.class)
                    .hasMessageContaining(reason));
  }

  @Test
  void aFailureToConvergeIsAnError() {
    Eigenproblem problem = Eigenproblem.of(Mesh.line(20, 1), "u", PRIMAL0, "laplacian(u)", 1);

    for (DecOptions options :
        List.of(
            DecOptions.defaults().withSolverIterations(1),
            DecOptions.defaults().withSolverTolerance(1e-30))) {
      StepVerifier.create(Dec.on(JVM, options).eigen(problem, Map.of()))
          .verifyErrorSatisfies(
              error ->
                  assertThat(error)
                      .isInstanceOf(SolverException.class)
                      .hasMessageContaining("did not converge"));
    }
  }

  @Test
  void aCancelFreesTheSearch() {
    try (TestDevice test = TestDevice.open()) {
      Eigenproblem problem = Eigenproblem.of(Mesh.line(50, 1), "u", PRIMAL0, "laplacian(u)", 3);
      test.holdLaunches();
      test.step(60);

      Disposable running = Dec.on(test.device()).eigen(problem, Map.of()).subscribe();
      StepVerifier.create(test.heldLaunch()).expectNextCount(1).verifyComplete();
      running.dispose();
      test.release();

      Leaks.assertNone(test.device());
    }
  }

  private static double[] eigenvalues(Eigenproblem problem) {
    return await(Dec.on(JVM).eigen(problem, Map.of())).stream()
        .mapToDouble(Mode::eigenvalue)
        .toArray();
  }

  private static void assertNear(double[] found, double share, double... exact) {
    assertThat(found).hasSameSizeAs(exact);
    for (int i = 0; i < exact.length; i++) {
      assertThat(found[i])
          .as(Arrays.toString(found))
          .isCloseTo(exact[i], offset(share * Math.abs(exact[i]) + 1e-9));
    }
  }

  private static Mesh squareWithAHole() {
    Mesh square = Irregular.MOVED.mesh(2, 5);
    int[] cells = square.simplices(2);
    return Mesh.of(
        2,
        square.points(),
        IntStream.range(0, cells.length).filter(i -> i / 6 != 12).map(i -> cells[i]).toArray());
  }
}
