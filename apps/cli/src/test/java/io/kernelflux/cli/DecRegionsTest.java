package io.kernelflux.cli;

import static io.kernelflux.cli.DecEvalCommandTest.numbers;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import org.junit.jupiter.api.Test;

/** The mesh is a 4 by 3 rectangle cut in two, with groups on both halves and on two sides. */
class DecRegionsTest {
  private static final String PLATE =
      """
      v 0 0 0
      v 4 0 0
      v 0 3 0
      v 4 3 0
      g steel
      f 1 2 3
      g top
      f 2 4 3
      l 3 4
      g cold-side
      l 1 3
      """;

  @Test
  void meshInfoListsThem() throws IOException {
    assertThat(run("mesh info -").result())
        .endsWith(
            """

            region     identifier  dimension  simplices  measure
            steel      steel               2          1      6.0
            top        top                 2          1      6.0
            top        top_2               1          1      4.0
            cold-side  cold_side           1          1      3.0
            """);
    assertThat(run("mesh info - --json").json().at("/regions/3/name").asText())
        .isEqualTo("cold-side");
  }

  @Test
  void expressionsNameThemUnlessAnOptionHidesThem() {
    assertThat(run("dec eval - --define k=50*steel --expr k+top").result())
        .isEqualTo("50.0\n1.0\n");
    assertThat(numbers(run("dec eval - --define steel=y --expr steel*cold_side").result()))
        .containsExactly(0, 0, 3, 0);
    assertThat(run("dec eval - --expr stel").err()).contains("steel", "cold_side");
    assertThat(run("dec solve - --unknown u:primal0 --equation u=stel").err()).contains("steel");
  }

  @Test
  void aConditionHoldsTheirClosureAndPrefersFacetsToCells() {
    assertThat(numbers(held("0*x", "top").result())).containsExactly(1, 1, 0, 0);
    assertThat(numbers(held("0*x", "top,cold-side").result())).containsExactly(0, 1, 0, 0);
    assertThat(numbers(held("0*d(x)", "steel").result())).containsExactly(0, 0, 0, 1, 1);
    assertThat(held("0*x", "hot").refusal()).contains("'hot'", "boundary, steel, top, cold-side");
    assertThat(held("0*steel", "cold-side").refusal()).contains("holds no value of u");
  }

  @Test
  void aRegionDoesNotHideTheWholeBoundary() {
    String line =
        "dec simulate - --define u=5 --rate u=1 --dt 1 --steps 1 --integrator euler --no-frames --fixed u=";
    String plate = PLATE.replace("cold-side", "boundary");

    Run whole = Run.withInput(plate, (line + "boundary").split(" ", -1));
    Run part = Run.withInput(plate, (line + "boundary_2").split(" ", -1));

    assertThat(numbers(whole.out())).containsExactly(5, 5, 5, 5);
    assertThat(whole.err()).contains("boundary_2");
    assertThat(numbers(part.out())).containsExactly(5, 6, 5, 6);
  }

  @Test
  void aRateTakesSourcesAndCapacitiesByCell() {
    String line =
        "dec simulate - --define u=2 --rate u=steel*u+4*steel --dt 1 --steps 1 --integrator euler --no-frames";

    assertThat(numbers(run(line).result()))
        .containsExactly(new double[] {8, 5, 5, 2}, within(1e-12));
  }

  @Test
  void aDefinedNumberStandsAtEveryVertex() {
    assertThat(numbers(run("dec eval - --define w=max(x) --define v=y --expr w+v").result()))
        .containsExactly(4, 4, 7, 7);
  }

  /** Adds 1 to each value that is free. */
  private static Run held(String start, String mask) {
    return run(
        "dec simulate - --define u=%s --rate u=1+0*u --fixed u=%s --dt 1 --steps 1 --integrator euler --no-frames"
            .formatted(start, mask));
  }

  private static Run run(String line) {
    return Run.withInput(PLATE, line.split(" ", -1));
  }
}
