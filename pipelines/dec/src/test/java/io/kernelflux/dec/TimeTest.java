package io.kernelflux.dec;

import static io.kernelflux.dec.FieldType.PRIMAL0;
import static io.kernelflux.dec.FieldType.PRIMAL1;
import static io.kernelflux.dec.FieldType.PRIMAL2;
import static io.kernelflux.dec.Integrator.ADAPTIVE;
import static io.kernelflux.dec.Integrator.LEAPFROG;
import static io.kernelflux.dec.Samples.JVM;
import static io.kernelflux.dec.Samples.await;
import static io.kernelflux.dec.Samples.distance;
import static io.kernelflux.dec.Samples.evaluate;
import static io.kernelflux.dec.Samples.last;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import reactor.test.StepVerifier;

/** The time in rates and conditions, runs that start late, and the leapfrog. */
class TimeTest {
  private static final Mesh PLATE = Irregular.MOVED.mesh(2, 4);
  private static final Field X = Field.atVertices(PLATE, (x, y, z) -> x);
  private static final Field ZEROS = Field.constant(PLATE, PRIMAL0, 0);
  private static final Field RIM = Field.onBoundary(PLATE, PRIMAL0);

  @ParameterizedTest
  @CsvSource({"EULER, 1", "RK4, 4", "LEAPFROG, 2", "IMPLICIT, 2"})
  void sourcesAndFixedValuesThatChangeCostNoOrder(Integrator integrator, int order) {
    Field exact = evaluate("sin(0.5) * (1 + x)", Map.of("x", X));
    double coarse = distance(last(driven(200).withIntegrator(integrator)).field("u"), exact);
    double fine = distance(last(driven(400).withIntegrator(integrator)).field("u"), exact);

    assertThat(Math.log(coarse / fine) / Math.log(2)).isCloseTo(order, within(0.2));
  }

  @Test
  void adaptiveStepsKnowTheirTimes() {
    Simulation start = driven(1).withIntegrator(ADAPTIVE).withTolerance(1e-8, 1e-8);
    Snapshot half = last(start);

    Snapshot end =
        last(driven(half.fields(), 0.5, 1).withIntegrator(ADAPTIVE).withStart(half.step(), 0.5));

    assertThat(end.time()).isEqualTo(1);
    assertThat(end.step()).isGreaterThan(half.step());
    assertThat(distance(end.field("u"), evaluate("sin(1) * (1 + x)", Map.of("x", X))))
        .isLessThan(1e-4);
  }

  @ParameterizedTest
  @EnumSource(mode = EXCLUDE, names = "ADAPTIVE")
  void aResumedRunHasTheBitsOfAnUnbrokenOne(Integrator integrator) {
    Map<String, Field> start = Map.of("u", X, "v", ZEROS);
    List<Snapshot> whole =
        all(driven(start, 0.01, 11).withIntegrator(integrator).withSnapshotEvery(4));
    Snapshot third = last(driven(start, 0.01, 3).withIntegrator(integrator));

    Simulation rest = driven(third.fields(), 0.01, 8).withStart(third.step(), third.time());

    assertThat(all(rest.withIntegrator(integrator).withSnapshotEvery(4)))
        .containsExactly(third, whole.get(1), whole.get(2), whole.get(3));
  }

  @Test
  void conditionsAddUpAndTheLaterCounts() {
    Mesh rod = Mesh.line(4, 1);
    Simulation ramp =
        Simulation.of(Map.of("u", Field.constant(rod, PRIMAL0, 9)), 1, 2)
            .withRate("u", "1")
            .withFixed("u", Field.of(rod, PRIMAL0, 1, 1, 0, 0, 0), "t")
            .withFixed("u", Field.of(rod, PRIMAL0, 0, -1, 1, 0, 0), "5")
            .withFixed("u", Field.of(rod, PRIMAL0, 0, 0, 0, 0, 1));

    assertThat(all(ramp))
        .extracting(snapshot -> snapshot.field("u").values())
        .containsExactly(new double[] {0, 5, 5, 9, 9}, new double[] {2, 5, 5, 11, 9});
  }

  @Test
  void aFieldCalledTHidesTheTime() {
    Simulation own = Simulation.of(Map.of("t", X, "u", ZEROS), 2, 1).withRate("u", "t / 2");

    assertThat(distance(last(own).field("u"), X)).isLessThan(1e-15);
  }

  /**
   * Whitney forms hold e = t^2 dx and b = 2 t y exactly, but only if the star passes the wall on.
   */
  @Test
  void aDrivenWallReachesTheFreeEdgesThroughTheStar() {
    Field dx = Exact.form(PLATE, PRIMAL1, (x, y, z) -> 1);
    Map<String, Field> fields =
        Map.of(
            "e",
            Field.constant(PLATE, PRIMAL1, 0),
            "dx",
            dx,
            "y",
            Exact.form(PLATE, PRIMAL2, (x, y, z) -> y));
    Simulation ramp =
        Simulation.of(fields, 0.25, 4)
            .withRate("e", "2 * t * codiff(y)")
            .withFixed("e", Field.onBoundary(PLATE, PRIMAL1), "-t^2 * dx");

    assertThat(distance(last(ramp).field("e"), evaluate("-dx", fields))).isLessThan(1e-10);
  }

  /** At this step RK4 would lose nearly all of the energy of noise. */
  @ParameterizedTest
  @CsvSource({"0, 2, 4", "1, 2, 3", "1, 3, 2"})
  void theLeapfrogKeepsTheEnergyOfNoise(int k, int n, int side) {
    Mesh mesh = Irregular.MOVED.mesh(n, side);
    FieldType type = FieldType.primal(k);
    Map<String, Field> noise =
        Map.of(
            "x", Samples.random(mesh, type, new Random(1)), "wall", Field.onBoundary(mesh, type));
    Simulation wave = ConvergenceTest.wave(evaluate("(1 - wall) * x", noise), 0.04, 600);

    List<Double> energies =
        all(wave.withIntegrator(LEAPFROG).withSnapshotEvery(60)).stream()
            .map(now -> await(Dec.on(JVM).evaluateNumber("norm(e)^2 + norm(b)^2", now.fields())))
            .toList();

    assertThat(energies)
        .allSatisfy(each -> assertThat(each / energies.get(0)).isBetween(0.88, 1.12));
  }

  @ParameterizedTest
  @CsvSource({"v - u, u, 1, reads \"u\" itself", "v, w, u, which the other rates put in its group"})
  void theLeapfrogRefusesWhatItCannotStagger(String u, String v, String w, String reason) {
    Simulation tangled =
        Simulation.of(Map.of("u", X, "v", X, "w", X), 1, 1)
            .withRate("u", u)
            .withRate("v", v)
            .withRate("w", w);

    assertRefused(tangled.withIntegrator(LEAPFROG), reason);
  }

  @Test
  void refusesConditionsThatMeanNothing() {
    Simulation heat = Simulation.of(Map.of("u", X, "x", X), 1e-3, 1).withRate("u", "laplacian(u)");

    assertRefused(heat.withFixed("u", RIM, "2*u"), "read \"u\", which has a rate");
    assertRefused(
        heat.withFixed("u", RIM, "d(x)"), "as the fixed value of \"u\" it must be primal0");
    assertRefused(heat.withFixed("x", RIM, "1"), "has a condition, but no rate");
    assertRefused(heat.withFixed("u", RIM, "1 / t"), "fixed values at time 0");
    assertThatIllegalArgumentException().isThrownBy(() -> heat.withStart(0, Double.NaN));
  }

  private static void assertRefused(Simulation simulation, String reason) {
    StepVerifier.create(Dec.on(JVM).simulate(simulation))
        .verifyErrorSatisfies(error -> assertThat(error).hasMessageContaining(reason));
  }

  /** u = sin(t) (1 + x) up to t = 0.5. It is linear in space, so only the steps err. */
  private static Simulation driven(int steps) {
    return driven(Map.of("u", ZEROS, "v", evaluate("1 + x", Map.of("x", X))), 0.5 / steps, steps);
  }

  private static Simulation driven(Map<String, Field> state, double dt, int steps) {
    Map<String, Field> fields = new HashMap<>(state);
    fields.put("x", X);
    return Simulation.of(fields, dt, steps)
        .withRate("u", "v")
        .withRate("v", "laplacian(u) - sin(t) * (1 + x)")
        .withFixed("u", RIM, "sin(t) * (1 + x)");
  }

  private static List<Snapshot> all(Simulation simulation) {
    return await(Dec.on(JVM).simulate(simulation).collectList());
  }
}
