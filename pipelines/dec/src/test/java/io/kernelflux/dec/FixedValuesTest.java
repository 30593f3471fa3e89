package io.kernelflux.dec;

import static io.kernelflux.dec.FieldType.DUAL1;
import static io.kernelflux.dec.FieldType.PRIMAL1;
import static io.kernelflux.dec.FieldType.PRIMAL2;
import static io.kernelflux.dec.Samples.JVM;
import static io.kernelflux.dec.Samples.await;
import static io.kernelflux.dec.Samples.distance;
import static io.kernelflux.dec.Samples.evaluate;
import static io.kernelflux.dec.Samples.largest;
import static io.kernelflux.dec.Samples.last;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** However a cavity's equations are written, its walls take part in their solves. */
class FixedValuesTest {
  private static final Mesh MESH = Irregular.MOVED.mesh(2, 4);
  private static final Field WALL = Field.onBoundary(MESH, PRIMAL1);
  private static final Field E = Exact.form(MESH, PRIMAL1, ConvergenceTest.lowestMode(2, 1));
  private static final Field NO_B = Field.constant(MESH, PRIMAL2, 0);
  private static final double DT = 0.01;
  private static final int STEPS = 30;
  private static final Field EXPECTED = last(ConvergenceTest.wave(E, DT, STEPS)).field("e");

  @ParameterizedTest
  @CsvSource({"WHITNEY, true", "WHITNEY, false", "GEOMETRIC, true"})
  void theInverseStarSatisfiesTheEquationsOfTheFreeEdges(Hodge hodge, boolean fusion) {
    DecOptions options = DecOptions.defaults().withHodge(hodge).withFusion(fusion);
    Field g = Samples.random(MESH, DUAL1, new Random(1));
    Simulation step =
        Simulation.of(Map.of("e", Field.constant(MESH, PRIMAL1, 0), "g", g), 1, 1)
            .withRate("e", "star(g) * (1 + 0*e)")
            .withFixed("e", WALL)
            .withIntegrator(Integrator.EULER);

    Field e = await(Dec.on(JVM, options).simulate(step).last()).field("e");

    Map<String, Field> fields = Map.of("e", e, "g", g, "wall", Field.onBoundary(MESH, DUAL1));
    assertThat(largest(evaluate(options, "(1 - wall) * (star(e) + g)", fields))).isLessThan(1e-11);
  }

  @Test
  void aVelocityIsFixedWhereItsDisplacementIs() {
    Simulation secondOrder =
        Simulation.of(Map.of("e", E, "v", Field.constant(MESH, PRIMAL1, 0)), DT, STEPS)
            .withRate("e", "v")
            .withRate("v", "codiff(d(e))")
            .withFixed("e", WALL);

    assertThat(distance(last(secondOrder).field("e"), EXPECTED)).isLessThan(1e-10);
  }

  /** With a uniform field added, which the walls must hold. */
  @Test
  void theStarOfAFixedDualFormKeepsItsFirstValuesThere() {
    Map<String, Field> fields =
        Map.of("e", E, "uniform", Exact.form(MESH, PRIMAL1, (x, y, z) -> 3));
    Simulation ofFluxes =
        Simulation.of(Map.of("f", evaluate("star(e + uniform)", fields), "b", NO_B), DT, STEPS)
            .withRate("f", "d(star(b))")
            .withRate("b", "d(star(f))")
            .withFixed("f", Field.onBoundary(MESH, DUAL1));

    Field b = last(ofFluxes).field("b");

    assertThat(distance(b, last(ConvergenceTest.wave(E, DT, STEPS)).field("b"))).isLessThan(1e-10);
    Snapshot early = await(Dec.on(JVM).simulate(ofFluxes.withSnapshotEvery(10)).elementAt(1));
    assertThat(distance(last(ofFluxes.resumedFrom(early)).field("b"), b)).isLessThan(1e-10);
  }

  @Test
  void aWallOfOneFieldLeavesTheSolvesOfAnotherAlone() {
    Field warm = Field.constant(MESH, FieldType.DUAL0, 1);
    Simulation heat =
        Simulation.of(Map.of("t", warm, "e", E), 1e-4, 5).withRate("t", "laplacian(t)");

    Field beside = last(heat.withRate("e", "laplacian(e)").withFixed("e", WALL)).field("t");

    assertThat(distance(beside, last(heat).field("t"))).isLessThan(1e-12);
  }
}
