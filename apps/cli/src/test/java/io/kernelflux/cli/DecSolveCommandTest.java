package io.kernelflux.cli;

import static io.kernelflux.cli.DecEvalCommandTest.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The mesh is a rod of two segments and two materials, from x = 0 to x = 2. */
class DecSolveCommandTest {
  private static final String ROD =
      """
      v 0 0 0
      v 1 0 0
      v 2 0 0
      g steel
      l 1 2
      g copper
      l 2 3
      """;

  private static final String HEATED =
      "--define k=2*steel+8*copper --define left=x==0 --define right=x==2"
          + " --equation -codiff(k*d(u))=0 --flux u=left:16 --flux u=right:4*(20-u)";

  @Test
  void itPrintsTheUnknown() {
    assertThat(numbers(solve(HEATED).result()))
        .containsExactly(new double[] {34, 26, 24}, within(1e-9));
  }

  @Test
  void fixedValuesMayUseTheCoordinates() {
    assertThat(numbers(solve("--equation laplacian(u)=0 --fixed u=boundary:1+x*x").result()))
        .containsExactly(new double[] {1, 3, 5}, within(1e-9));
  }

  @Test
  void itTellsWhatEntersThroughEachRegionAndHowItSolved() {
    Run run = solve(HEATED + " --inflows --stats");

    assertThat(run.out()).startsWith("left\t16.0\nright\t");
    assertThat(Double.parseDouble(run.out().split("\t", -1)[2])).isCloseTo(-16, within(1e-9));
    assertThat(run.err()).contains("conjugate gradients", "iterations");
    assertThat(solve(HEATED + " --explain").result()).contains("3 unknowns", "conjugate gradients");
  }

  @Test
  void anEmptyMaskGetsANote() {
    Run run = solve("--equation u=x --define far=x>2 --fixed u=far:7 --stats");

    assertThat(numbers(run.out())).containsExactly(new double[] {0, 1, 2}, within(1e-12));
    assertThat(run.err()).contains("fixed nowhere by 'far'", "residual of 0.0e+00");
  }

  @Test
  void anEquationWithoutASolutionIsAFailedRun() {
    Run run = solve("--equation laplacian(u)=0 --flux u=boundary:1");

    assertThat(run.status()).isEqualTo(1);
    assertThat(run.err()).contains("no solution");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "--equation u*u=1; not linear in u",
        "--equation laplacian(u)=u --flux u=boundary:1-u^4; not linear in u",
        "--equation laplacian(u)=u --flux u=boundary; NAME=MASK:EXPR",
        "--equation laplacian(u)=u --fixed v=boundary; the unknown is u",
        "--equation steel*laplacian(u)=u; codiff(k*d(u))"
      })
  void badInputIsRefused(String options, String reason) {
    Run run = solve(options);

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).contains(reason);
  }

  @Test
  void aLinearExpressionIsPrintedAsMatrixMarket() {
    assertThat(run("dec matrix - --unknown u:primal0 --expr -steel*d(u)").result())
        .isEqualTo("%%MatrixMarket matrix coordinate real general\n2 3 2\n1 1 1.0\n1 2 -1.0\n");
  }

  private static Run solve(String options) {
    return run("dec solve - --unknown u:primal0 " + options);
  }

  private static Run run(String line) {
    return Run.withInput(ROD, line.split(" ", -1));
  }
}
