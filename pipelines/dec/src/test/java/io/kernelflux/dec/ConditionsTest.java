package io.kernelflux.dec;

import static io.kernelflux.dec.FieldType.DUAL0;
import static io.kernelflux.dec.FieldType.PRIMAL0;
import static io.kernelflux.dec.FieldType.PRIMAL1;
import static io.kernelflux.dec.Problems.byCell;
import static io.kernelflux.dec.Problems.fields;
import static io.kernelflux.dec.Problems.halved;
import static io.kernelflux.dec.Problems.side;
import static io.kernelflux.dec.Problems.solve;
import static io.kernelflux.dec.Samples.JVM;
import static io.kernelflux.dec.Samples.await;
import static io.kernelflux.dec.Samples.distance;
import static io.kernelflux.dec.Samples.evaluate;
import static io.kernelflux.dec.Samples.largest;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.test.StepVerifier;

/** Conditions and materials, on irregular meshes and against exact solutions. */
class ConditionsTest {
  private static final Mesh SQUARE = halved(2, 8);
  private static final Region LEFT = side(SQUARE, 0, 0);
  private static final Region RIGHT = side(SQUARE, 0, 1);

  @ParameterizedTest
  @CsvSource({"MOVED,1,20,80", "MOVED,2,8,32", "GMSH,2,8,32", "MOVED,3,6,12", "GMSH,3,4,12"})
  void mixedConditionsConvergeAtSecondOrder(Irregular meshes, int n, int coarse, int fine) {
    assertThat(meshes.order(n, coarse, fine, ConditionsTest::mixedError)).isGreaterThan(1.8);
  }

  /** Fixed at x = 0, Robin at x = 1, a given flux at y = 1, and none elsewhere. */
  private static double mixedError(Mesh mesh) {
    Map<String, Field> fields = fields(mesh, "g=exp(x)*cos(2*y)*cos(pi*z)");
    double factor = mesh.dimension() == 1 ? 1 : mesh.dimension() == 2 ? -3 : -3 - Math.PI * Math.PI;
    Equation equation =
        Equation.of(mesh, "u", PRIMAL0, "laplacian(u) = " + factor + "*g")
            .withFixed(side(mesh, 0, 0), "g")
            .withFlux(side(mesh, 0, 1), "g + 3*(g - u)");
    if (mesh.dimension() > 1) {
      equation = equation.withFlux(side(mesh, 1, 1), "-2*exp(x)*sin(2)*cos(pi*z)");
    }
    return Exact.relativeError(solve(equation, fields).field(), evaluate("g", fields));
  }

  /** With p = x - 1/2, the flux k du/dx of u = sin(3p) cos(pi y) / k is continuous. */
  @ParameterizedTest
  @CsvSource({"1,20,80", "2,8,32", "3,6,12"})
  void twoMaterialsConvergeAtSecondOrder(int n, int coarse, int fine) {
    double[] errors = new double[2];
    for (int i = 0; i < 2; i++) {
      Mesh mesh = halved(n, i == 0 ? coarse : fine);
      Map<String, Field> fields =
          fields(mesh, "s=sin(3*(x - 0.5))*cos(pi*y)", "g=s/(1 + 9999*(x > 0.5))");
      fields.put("k", byCell(mesh, (x, y, z) -> x > 0.5 ? 1e4 : 1));
      Equation equation =
          Equation.of(mesh, "u", PRIMAL0, "-codiff(k*d(u)) = " + (n > 1 ? "(9 + pi^2)*s" : "9*s"))
              .withFixed(side(mesh, 0, 0), "g")
              .withFlux(side(mesh, 0, 1), "3*cos(1.5)*cos(pi*y)");
      errors[i] = Exact.relativeError(solve(equation, fields).field(), evaluate("g", fields));
    }

    assertThat(Math.log(errors[0] / errors[1]) / Math.log((double) fine / coarse))
        .isGreaterThan(1.8);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "codiff(k*d(u))",
        "codiff(d(u)*k)",
        "codiff(wedge(k, d(u)))",
        "codiff(d(u)/(1/k))",
        "d(k*star(d(u)))",
        "-star(d(star(k*d(u))))"
      })
  void layersConductInSeriesHoweverThatIsWritten(String diffusion) {
    Map<String, Field> fields = fields(SQUARE, "g=min(x, 0.5) + max(x - 0.5, 0)/4");
    fields.put("k", byCell(SQUARE, (x, y, z) -> x > 0.5 ? 4 : 1));
    Equation wall = Equation.of(SQUARE, "u", PRIMAL0, diffusion + " = 0");

    Solution solution = solve(wall.withFixed(LEFT).withFlux(RIGHT, "1"), fields);

    assertThat(distance(solution.field(), evaluate("g", fields))).isLessThan(1e-9);
    assertThat(solution.method()).isEqualTo("conjugate gradients with multigrid");
  }

  @ParameterizedTest
  @CsvSource({
    "2, 16, codiff(c*d(u)), conjugate gradients",
    "3, 6, codiff(d(u)/(1/c)), conjugate gradients",
    "2, 16, '-codiff(wedge(c, d(u)))', LSQR"
  })
  void aConductivityAtTheVerticesCarriesAFlux(int n, int side, String diffusion, String method) {
    Mesh mesh = halved(n, side);
    Map<String, Field> fields = fields(mesh, "c=1 + x");
    Equation wall = Equation.of(mesh, "u", PRIMAL0, diffusion + " = 0");

    Solution solution =
        solve(wall.withFixed(side(mesh, 0, 0)).withFlux(side(mesh, 0, 1), "1"), fields);

    assertThat(distance(solution.field(), evaluate("log(c)", fields))).isLessThan(0.005);
    assertThat(solution.method()).isEqualTo(method + " with multigrid");
    assertThat(solution.iterations()).isLessThan(60);
  }

  /** Kernels get the coefficient from a buffer, and the solver from the host. */
  @ParameterizedTest
  @CsvSource({
    "2, PRIMAL0, codiff(k*d(u))",
    "3, PRIMAL0, codiff(k*d(u))",
    "3, PRIMAL1, d(star(k*d(u))) + star(k*u)"
  })
  void aCoefficientByCellMeansTheSameInKernels(int n, FieldType type, String expression) {
    Random random = new Random(n);
    Mesh mesh = Samples.irregular(n, random);
    Field u = Samples.random(mesh, type, random);
    Map<String, Field> fields = Map.of("u", u, "k", Samples.random(mesh, DUAL0, random));
    Field evaluated = evaluate(expression, fields);

    double[] product = new double[evaluated.length()];
    await(Dec.on(JVM).matrix(Expression.parse(expression), mesh, "u", type, fields))
        .forEach((row, column, value) -> product[row] += value * u.get(column));

    assertThat(product).containsExactly(evaluated.values(), within(1e-12 * largest(evaluated)));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2*laplacian(u) = -f",
        "-2*laplacian(u) = f",
        "f = -laplacian(2*u)",
        "0 = f + 2*codiff(d(u))",
        "-two*laplacian(u) = f",
        "d(star(d(u)))*2 + star(f) = 0"
      })
  void aFluxIsInwardOnWhicheverSideTheTermsStand(String text) {
    Map<String, Field> fields = fields(SQUARE, "f=3 + 0*x", "two=2 + 0*x");
    Equation rod = Equation.of(SQUARE, "u", PRIMAL0, text).withFixed(LEFT).withFlux(RIGHT, "5");

    Solution solution = solve(rod, fields);

    assertThat(distance(solution.field(), evaluate("4*x - 0.75*x^2", fields))).isLessThan(0.02);
    assertThat(solution.inflow("x0")).isCloseTo(-8, within(1e-8));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void heatInEqualsHeatOut(int n) {
    Mesh mesh = halved(n, 6);
    Map<String, Field> fields = fields(mesh);
    fields.put("k", byCell(mesh, (x, y, z) -> x > 0.5 ? 400 : 2));
    Equation part =
        Equation.of(mesh, "u", PRIMAL0, "codiff(k*d(u)) + 7 = 0")
            .withFlux(side(mesh, 0, 0), "100")
            .withFlux(side(mesh, 0, 1), "25*(20 - u)");

    Solution solution = solve(n == 1 ? part : part.withFixed(side(mesh, 1, 0), "30"), fields);

    assertThat(solution.inflow("x0")).isCloseTo(100, within(1e-12));
    assertThat(solution.inflow("x1")).isNegative();
    assertThat(solution.inflows().values().stream().mapToDouble(each -> each).sum())
        .isCloseTo(-7, within(1e-5));
  }

  @ParameterizedTest
  @ValueSource(strings = {"-laplacian(u) = 6*q", "laplacian(u) + 6*q = 0"})
  void aSourceByCellHeatsExactlyItsCells(String text) {
    Map<String, Field> fields = Map.of("q", byCell(SQUARE, (x, y, z) -> x > 0.5 ? 1 : 0));

    Solution solution = solve(Equation.of(SQUARE, "u", PRIMAL0, text).withFixed(LEFT, 20), fields);

    assertThat(solution.inflow("x0")).isCloseTo(-3, within(1e-7));
  }

  @Test
  void aValueOnTheBoundaryOfAFormOnCellsIsNotIgnored() {
    Equation onCells = Equation.of(SQUARE, "u", DUAL0, "laplacian(u) = 1");

    assertThatThrownBy(() -> onCells.withFixed(Region.boundary(SQUARE), 1))
        .hasMessageContaining("must be primal0");
  }

  /** The two sides have all the vertices of the strip's ends, through which nothing may enter. */
  @Test
  void aFluxGoesThroughTheRegionsOwnFacets() {
    Mesh strip = Mesh.grid(5, 1);
    int[] edges =
        IntStream.concat(
                Arrays.stream(side(strip, 1, 0).simplices()),
                Arrays.stream(side(strip, 1, 1).simplices()))
            .toArray();
    Equation cooled =
        Equation.of(strip, "u", PRIMAL0, "laplacian(u) = u")
            .withFlux(Region.of(strip, "sides", 1, edges), "1");

    assertThat(solve(cooled, Map.of()).inflow("sides")).isCloseTo(2, within(1e-14));
  }

  @Test
  void aHugeRobinCoefficientActsAsAFixedValue() {
    Equation stiff =
        Equation.of(SQUARE, "u", PRIMAL0, "laplacian(u) = 0")
            .withFlux(Region.boundary(SQUARE), "1e14*(x - u)");
    Map<String, Field> fields = fields(SQUARE);

    assertThat(distance(solve(stiff, fields).field(), evaluate("x", fields))).isLessThan(1e-9);
  }

  @Test
  void theLaterOfTwoFixedValuesDecides() {
    Equation corner =
        Equation.of(SQUARE, "u", PRIMAL0, "laplacian(u) = 0")
            .withFixed(LEFT, "1")
            .withFixed(side(SQUARE, 1, 0), "2");

    assertThat(solve(corner, Map.of()).field().get(0)).isEqualTo(2);
  }

  @Test
  void balancedFluxesGiveTheSolutionOfMeanZero() {
    Equation bar = Equation.of(SQUARE, "u", PRIMAL0, "laplacian(u) = 0").withFlux(LEFT, "-1");

    Field u = solve(bar.withFlux(RIGHT, 1), Map.of()).field();

    assertThat(distance(u, evaluate("x - 0.5", fields(SQUARE)))).isLessThan(1e-9);
    StepVerifier.create(Dec.on(JVM).solve(bar.withFlux(RIGHT, "3"), Map.of()))
        .verifyErrorSatisfies(
            error ->
                assertThat(error)
                    .isInstanceOf(SolverException.class)
                    .hasMessageContainingAll("no solution", "50%"));
  }

  @Test
  void aFluxNeedsAFunctionThatDiffuses() {
    Equation plain = Equation.of(SQUARE, "u", PRIMAL0, "u = 1").withFlux(LEFT, "1");

    assertThatThrownBy(() -> solve(plain, Map.of())).hasMessageContaining("needs diffusion");
    assertThatThrownBy(() -> Equation.of(SQUARE, "a", PRIMAL1, "a = 1").withFlux(LEFT, "1"))
        .hasMessageContaining("Only a primal0");
  }
}
