package io.kernelflux.dec;

import static io.kernelflux.dec.FieldType.DUAL0;
import static io.kernelflux.dec.FieldType.PRIMAL0;
import static io.kernelflux.dec.FieldType.PRIMAL1;
import static io.kernelflux.dec.Problems.byCell;
import static io.kernelflux.dec.Problems.fields;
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

import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.test.StepVerifier;

class EquationTest {
  private static final Mesh SQUARE = Irregular.MOVED.mesh(2, 12);

  private final Random random = new Random(1);

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void aFormOfAnyTypeIsFoundFromItsImage(int n) {
    Mesh mesh = Irregular.MOVED.mesh(n, n == 3 ? 2 : 6);
    for (int k = 0; k <= n; k++) {
      for (FieldType type : List.of(FieldType.primal(k), FieldType.dual(k))) {
        Solution solution = assertUndoes("3*u - laplacian(u)", mesh, type);

        assertThat(solution.method()).as("%s", type).doesNotContain("LSQR");
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "PRIMAL0; u - laplacian(u); conjugate gradients with multigrid",
        "PRIMAL0; (2 + x)*laplacian(u) - u; conjugate gradients with multigrid",
        "PRIMAL0; u/(1 + x); conjugate gradients with Jacobi scaling",
        "PRIMAL0; laplacian(laplacian(u)) + u; conjugate gradients with multigrid",
        "PRIMAL0; laplacian(u) + 60*u; MINRES with multigrid",
        "PRIMAL0; laplacian(u) + mean(u); MINRES with multigrid",
        "PRIMAL0; laplacian(u) - x*integral(u); LSQR with multigrid",
        "PRIMAL0; 0.02*laplacian(u) - codiff(wedge(u, d(x))) - u; LSQR with multigrid",
        "PRIMAL1; codiff(d(u)) + 30*u; MINRES with Jacobi scaling",
        "DUAL0; laplacian(u); MINRES with multigrid",
        "DUAL2; u + lie(d(y), u); LSQR with Jacobi scaling",
        "PRIMAL_VECTOR; 2*u + sharp(flat(u)); LSQR with Jacobi scaling"
      })
  void theMethodSuitsTheOperator(FieldType type, String operator, String method) {
    assertThat(assertUndoes(operator, SQUARE, type).method()).isEqualTo(method);
  }

  @ParameterizedTest
  @CsvSource({"GEOMETRIC, BARYCENTRIC", "DIAGONAL, BARYCENTRIC", "SIGNED, CIRCUMCENTRIC"})
  void everyStarServes(Hodge hodge, Dual dual) {
    DecOptions options = DecOptions.defaults().withHodge(hodge).withDual(dual).withFusion(false);
    for (FieldType type : List.of(PRIMAL0, PRIMAL1, DUAL0)) {
      assertUndoes(options, "u - 0.01*laplacian(u)", Mesh.icosphere(1), type);
    }
  }

  @ParameterizedTest
  @CsvSource({"2, 16, 128", "3, 6, 16"})
  void iterationsHardlyGrowWithTheMeshOrWithJumps(int n, int coarse, int fine) {
    for (int side : new int[] {coarse, fine}) {
      Mesh mesh = Irregular.MOVED.mesh(n, side);
      Field k = byCell(mesh, (x, y, z) -> Math.hypot(x - 0.5, y - 0.5) < 0.3 ? 1e4 : 1);
      Equation inclusion =
          Equation.of(mesh, "u", PRIMAL0, "-codiff(k*d(u)) = 1").withFlux(side(mesh, 0, 0), "-u");

      assertThat(solve(inclusion, Map.of("k", k)).iterations()).isLessThanOrEqualTo(35);
    }
  }

  @Test
  void poissonUsesMultigridWhateverIsFixed() {
    Dec impatient = Dec.on(JVM, DecOptions.defaults().withSolverIterations(40));
    Map<String, Field> fields = fields(Irregular.MOVED.mesh(2, 100));

    for (String fixed : List.of("x == 0", "x + y == 0", "x*(1 - x)*y*(1 - y) == 0")) {
      StepVerifier.create(impatient.evaluate("poisson(1 + x, " + fixed + ")", fields))
          .expectNextCount(1)
          .verifyComplete();
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "PRIMAL0; laplacian(u)",
        "DUAL0; laplacian(u)",
        "PRIMAL0; laplacian(u) - codiff(wedge(u, d(x)))",
        "PRIMAL0; laplacian(u) + x*star(todual(wedge(d(u), d(x))))"
      })
  void ofManySolutionsItGivesTheOneOfMeanZero(FieldType type, String operator) {
    Mesh sphere = Mesh.icosphere(2);
    Map<String, Field> fields = fields(sphere);
    fields.put("u", evaluate("v - mean(v)", Map.of("v", Samples.random(sphere, type, random))));
    fields.put("f", evaluate(operator, fields));

    Field u = solve(Equation.of(sphere, "u", type, operator + " = f"), fields).field();

    assertThat(distance(u, evaluate("u", fields))).isLessThan(1e-6);
  }

  @Test
  void whatRoundingLeavesOfASourceIsNoImbalance() {
    Equation level = Equation.of(SQUARE, "u", PRIMAL0, "laplacian(u) = f - mean(f)");

    assertThat(largest(solve(level, fields(SQUARE, "f=0.1 + 0*x")).field())).isLessThan(1e-14);
  }

  @Test
  void curlCurlIsSolvedForASourceWithoutDivergence() {
    Map<String, Field> fields = fields(SQUARE, "f=codiff(d(wedge(x*y, d(y))))");
    Equation equation = Equation.of(SQUARE, "u", PRIMAL1, "codiff(d(u)) = f");

    fields.put("u", solve(equation, fields).field());

    assertThat(largest(evaluate("codiff(d(u)) - f", fields))).isLessThan(1e-7);
  }

  /** On the line, 32 - 16 sqrt(2) is an eigenvalue. */
  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "2; PRIMAL0; laplacian(u) = 1",
        "2; PRIMAL0; laplacian(u) - codiff(wedge(u, d(x))) = 1",
        "2; PRIMAL0; laplacian(u) + star(todual(wedge(d(u), d(x)))) = 1",
        "2; PRIMAL0; (x > 0.5)*u = 1",
        "2; PRIMAL1; codiff(d(u)) = d(x*y)",
        "1; PRIMAL0; laplacian(u) + (32 - 16*sqrt(2))*u = x"
      })
  void anEquationWithoutASolutionSaysSoQuickly(int n, FieldType type, String text) {
    Mesh mesh = n == 1 ? Mesh.line(4, 1) : SQUARE;
    Dec impatient = Dec.on(JVM, DecOptions.defaults().withSolverIterations(500));

    StepVerifier.create(impatient.solve(Equation.of(mesh, "u", type, text), fields(mesh)))
        .verifyErrorSatisfies(
            error ->
                assertThat(error)
                    .isInstanceOf(SolverException.class)
                    .hasMessageContaining("no solution"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "laplacian(u) = x*u*u; 18; not linear in u",
        "laplacian(u) + sin(u) = x; 15; \"sin\"",
        "x/u = 1; 1; not linear",
        "(u >= x) = 1; 3; not linear",
        "poisson(u) = x; 0; Apply laplacian",
        "laplacian(u); 12; one \"=\"",
        "u = x = y; 6; one \"=\"",
        "u = x +; 7; expected",
        "x = y; 2; neither side",
        "d(u) = d(x); 5; for each value of u",
        "u = d(x); 2; the right is primal1",
        "todual(x)*laplacian(u) = 0; 9; codiff(k*d(u))"
      })
  void aBadEquationIsRefusedAtItsFault(String text, int position, String reason) {
    assertThatThrownBy(() -> solve(Equation.of(SQUARE, "u", PRIMAL0, text), fields(SQUARE)))
        .hasMessageContainingAll(reason, text)
        .isInstanceOfSatisfying(
            ExpressionException.class, fault -> assertThat(fault.position()).isEqualTo(position));
  }

  @ParameterizedTest
  @ValueSource(strings = {"u = 1/x", "u/x = 1"})
  void whatIsNotFiniteIsRefusedUnlessItIsFixed(String text) {
    Equation equation = Equation.of(SQUARE, "u", PRIMAL0, text);

    assertThatThrownBy(() -> solve(equation, fields(SQUARE)))
        .hasMessageContaining("NaN or infinite");
    assertThat(solve(equation.withFixed(side(SQUARE, 0, 0)), fields(SQUARE)).field().get(12))
        .isCloseTo(1, within(1e-9));
  }

  @Test
  void aToleranceBelowRoundingEndsAtRounding() {
    Dec exacting = Dec.on(JVM, DecOptions.defaults().withSolverTolerance(1e-25));
    Equation equation = Equation.of(SQUARE, "u", PRIMAL0, "u - laplacian(u) = x");

    assertThat(await(exacting.solve(equation, fields(SQUARE))).residual()).isBetween(1e-17, 1e-11);
  }

  @Test
  void aLinearExpressionIsWrittenAsMatrixMarket() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    Dec.on(JVM)
        .matrix(Expression.parse("2*d(u)"), Mesh.line(2, 1), "u", PRIMAL0, Map.of())
        .flatMap(matrix -> matrix.write(out))
        .block();

    assertThat(out.toString(StandardCharsets.UTF_8).lines())
        .containsExactly(
            "%%MatrixMarket matrix coordinate real general",
            "2 3 4", "1 1 -2.0", "1 2 2.0", "2 2 -2.0", "2 3 2.0");
  }

  @ParameterizedTest
  @CsvSource({"laplacian(u), dense", "u + d(x), without u", "abs(u), not linear"})
  void notEveryExpressionHasASparseMatrix(String text, String reason) {
    StepVerifier.create(
            Dec.on(JVM).matrix(Expression.parse(text), SQUARE, "u", PRIMAL1, fields(SQUARE)))
        .verifyErrorSatisfies(error -> assertThat(error).hasMessageContaining(reason));
  }

  private Solution assertUndoes(String operator, Mesh mesh, FieldType type) {
    return assertUndoes(DecOptions.defaults(), operator, mesh, type);
  }

  private Solution assertUndoes(DecOptions options, String operator, Mesh mesh, FieldType type) {
    Field u = Samples.random(mesh, type, random);
    Map<String, Field> fields = fields(mesh);
    fields.put("u", u);
    fields.put("f", evaluate(options, operator, fields));

    Solution solution =
        await(Dec.on(JVM, options).solve(Equation.of(mesh, "u", type, operator + " = f"), fields));

    assertThat(distance(solution.field(), u)).as("%s on %s", type, mesh).isLessThan(1e-5);
    return solution;
  }

  @Test
  void progressRisesToTheSolutionsIterations() {
    Equation equation = Equation.of(SQUARE, "u", PRIMAL0, "u - laplacian(u) = x");
    List<Solution.Progress> reports = new CopyOnWriteArrayList<>();

    Solution solution = await(Dec.on(JVM).solve(equation, fields(SQUARE), reports::add));

    assertThat(reports).extracting(Solution.Progress::iterations).isSorted();
    assertThat(reports)
        .last()
        .isEqualTo(new Solution.Progress(solution.iterations(), solution.residual(), 1));
  }
}
