package io.kernelflux.dec;

import static io.kernelflux.dec.FieldType.PRIMAL0;
import static io.kernelflux.dec.FieldType.PRIMAL1;
import static io.kernelflux.dec.Integrator.ADAPTIVE;
import static io.kernelflux.dec.Integrator.EULER;
import static io.kernelflux.dec.Samples.JVM;
import static io.kernelflux.dec.Samples.await;
import static io.kernelflux.dec.Samples.distance;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.params.provider.EnumSource.Mode.EXCLUDE;

import io.kernelflux.testkit.Leaks;
import io.kernelflux.testkit.TestDevice;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import reactor.core.Disposable;
import reactor.test.StepVerifier;

class SimulationTest {
  private static final Mesh LINE = Mesh.line(10, 1);
  private static final Field ONES = Field.constant(LINE, PRIMAL0, 1);
  private static final Field ZEROS = Field.constant(LINE, PRIMAL0, 0);

  @ParameterizedTest
  @EnumSource(mode = EXCLUDE, names = "LEAPFROG")
  void heatIsConservedOnAClosedSurface(Integrator integrator) {
    Random random = new Random(1);
    Mesh mesh = Samples.scrambled(Mesh.icosphere(2), random);
    Field u = Samples.random(mesh, PRIMAL0, random);
    double[] areas = mesh.dualVolumes(0, Dual.BARYCENTRIC);
    Simulation stirred =
        Simulation.of(Map.of("u", u, "a", Samples.random(mesh, PRIMAL1, random)), 1e-3, 200)
            .withRate("u", "laplacian(u) - codiff(wedge(u, a))")
            .withIntegrator(integrator);

    Field after = last(stirred).field("u");

    assertThat(distance(after, u)).isGreaterThan(0.5);
    assertThat(Samples.dot(after.array(), areas))
        .isCloseTo(Samples.dot(u.array(), areas), within(1e-12));
  }

  @Test
  void anAdaptiveRunIsAsExactInSmallUnits() {
    Field tiny = Field.constant(Mesh.line(1, 1), FieldType.PRIMAL0, 1e-20);
    Simulation decay =
        Simulation.of(Map.of("u", tiny), 5, 1)
            .withRate("u", "-u")
            .withIntegrator(Integrator.ADAPTIVE);

    assertThat(Samples.last(decay).field("u").get(0) / 1e-20 / Math.exp(-5))
        .isBetween(0.999, 1.001);
  }

  @Test
  void heatConvergesToTheAnalyticSolutionAtSecondOrder() {
    double[] errors = new double[3];
    for (int i = 0; i < errors.length; i++) {
      Mesh sphere = Mesh.icosphere(2 + i);
      Field u = Field.atVertices(sphere, (x, y, z) -> x * y);
      Simulation heat = Simulation.of(Map.of("u", u), 5e-4, 200).withRate("u", "laplacian(u)");
      Field exact = Field.atVertices(sphere, (x, y, z) -> Math.exp(-0.6) * x * y);
      errors[i] = distance(last(heat).field("u"), exact);
    }

    assertThat(errors[1]).isLessThan(errors[0] / 3);
    assertThat(errors[2]).isLessThan(errors[1] / 3);
  }

  @ParameterizedTest
  @CsvSource({"EULER, 1", "RK4, 4", "LEAPFROG, 2", "IMPLICIT, 2"})
  void coupledFieldsConvergeAtTheMethodsOrder(Integrator integrator, int order) {
    double coarse =
        Math.abs(last(oscillator(25).withIntegrator(integrator)).field("x").get(0) - Math.cos(1));
    double fine =
        Math.abs(last(oscillator(50).withIntegrator(integrator)).field("x").get(0) - Math.cos(1));

    assertThat(Math.log(coarse / fine) / Math.log(2)).isCloseTo(order, within(0.1));
  }

  @Test
  void adaptiveStepsFollowTheToleranceAndLandOnTheSnapshots() {
    Simulation pair = oscillator(2).withIntegrator(ADAPTIVE).withSnapshotEvery(1);

    List<Snapshot> loose =
        await(Dec.on(JVM).simulate(pair.withTolerance(1e-4, 1e-4)).collectList());
    Snapshot tight = last(pair.withTolerance(1e-7, 1e-7));

    assertThat(loose).extracting(Snapshot::time).containsExactly(0.0, 0.5, 1.0);
    assertThat(loose.get(2).field("x").get(0)).isCloseTo(Math.cos(1), within(1e-3));
    assertThat(tight.field("x").get(0)).isCloseTo(Math.cos(1), within(1e-6));
    assertThat(tight.step()).isBetween(4 * loose.get(2).step(), 12 * loose.get(2).step());
  }

  @Test
  void aFirstStepOfOneLifetimeDoesNotFoolTheErrorEstimate() {
    Simulation decay =
        Simulation.of(Map.of("u", ONES), 1, 1).withRate("u", "-u").withIntegrator(ADAPTIVE);

    assertThat(last(decay).field("u").get(0)).isCloseTo(Math.exp(-1), within(1e-4));
  }

  @ParameterizedTest
  @EnumSource(mode = EXCLUDE, names = "LEAPFROG")
  void fixedEndsGiveAStraightProfile(Integrator integrator) {
    Simulation rod =
        Simulation.of(Map.of("u", Field.atVertices(LINE, (x, y, z) -> x * x * x)), 2e-3, 1000)
            .withRate("u", "laplacian(u)")
            .withFixed("u", Field.onBoundary(LINE, PRIMAL0))
            .withIntegrator(integrator);

    Field profile = last(rod).field("u");

    assertThat(distance(profile, Field.atVertices(LINE, (x, y, z) -> x))).isLessThan(1e-4);
    assertThat(List.of(profile.get(0), profile.get(10))).containsExactly(0.0, 1.0);
  }

  /** The two fields lie on vertices and on edges, so a stage has a kernel for each. */
  @ParameterizedTest
  @CsvSource({"DOUBLE, true", "DOUBLE, false", "SINGLE, true"})
  void aStandingWaveComesBackInverted(Precision precision, boolean fusion) {
    Mesh string = Mesh.line(100, 1);
    Field pressure = Field.atVertices(string, (x, y, z) -> Math.cos(Math.PI * x));
    Simulation wave =
        Simulation.of(Map.of("p", pressure, "v", Field.constant(string, PRIMAL1, 0)), 5e-3, 200)
            .withRate("p", "codiff(v)")
            .withRate("v", "d(p)");
    Dec dec = Dec.on(JVM, DecOptions.defaults().withPrecision(precision).withFusion(fusion));

    Field after = await(dec.simulate(wave).last()).field("p");

    assertThat(distance(after, Samples.evaluate("-p", Map.of("p", pressure)))).isLessThan(1e-4);
    assertThat(await(Dec.on(JVM).explain(wave)).launches()).isEqualTo(2);
  }

  @Test
  void aRateMayHoldASolve() {
    Field height = Field.atVertices(Mesh.icosphere(3), (x, y, z) -> z);
    Simulation damped = Simulation.of(Map.of("u", height), 0.2, 5).withRate("u", "poisson(u)");

    Field exact = Field.atVertices(height.mesh(), (x, y, z) -> Math.exp(-0.5) * z);
    assertThat(distance(last(damped).field("u"), exact)).isLessThan(2e-3);
    StepVerifier.create(Dec.on(JVM, DecOptions.defaults().withSolverIterations(2)).simulate(damped))
        .expectNextCount(1)
        .verifyErrorMatches(
            error -> String.valueOf(error.getMessage()).contains("converge in step 1"));
  }

  @Test
  void theLastSnapshotComesEvenIfItIsNotDue() {
    StepVerifier.create(
            Dec.on(JVM).simulate(oscillator(7).withSnapshotEvery(3)).map(Snapshot::step))
        .expectNext(0L, 3L, 6L, 7L)
        .verifyComplete();
  }

  @Test
  void theFieldThatFailsFirstIsBlamedThoughItInfectsAnother() {
    Simulation infected =
        Simulation.of(Map.of("victim", ONES, "level", ONES, "root", ONES), 0.3, 100)
            .withRate("victim", "root")
            .withRate("level", "-1")
            .withRate("root", "sqrt(level)");

    StepVerifier.create(Dec.on(JVM).simulate(infected).skip(1))
        .verifyErrorMatches(
            error ->
                error instanceof SimulationException nan
                    && nan.field().equals("root")
                    && nan.step() == 4);
  }

  @ParameterizedTest
  @EnumSource(mode = EXCLUDE, names = "LEAPFROG")
  void aSolutionThatBlowsUpEnds(Integrator integrator) {
    Simulation explosion = Simulation.of(Map.of("u", ONES), 0.01, 200).withRate("u", "u*u");

    StepVerifier.create(Dec.on(JVM).simulate(explosion.withIntegrator(integrator)).skip(1))
        .verifyErrorMatches(
            error -> error instanceof SimulationException nan && nan.field().equals("u"));
  }

  @Test
  void aSubscriberThatAsksForNothingHoldsAnEndlessSimulationBack() {
    Simulation endless =
        Simulation.of(Map.of("u", ONES), 1e-3, Long.MAX_VALUE)
            .withRate("u", "laplacian(u)")
            .withIntegrator(EULER)
            .withSnapshotEvery(10);
    try (TestDevice test = TestDevice.open()) {
      StepVerifier.create(Dec.on(test.device()).simulate(endless).map(Snapshot::step), 2)
          .expectNext(0L, 10L)
          // Another simulation takes the device for long enough that this one could run on.
          .then(
              () ->
                  await(
                      Dec.on(test.device())
                          .simulate(oscillator(200).withIntegrator(ADAPTIVE))
                          .last()))
          .then(() -> assertThat(test.launches("dec_tick")).isBetween(10L, 20L))
          .thenRequest(1)
          .expectNext(20L)
          .thenCancel()
          .verify();

      Leaks.assertNone(test.device());
    }
  }

  @Test
  void aCancelBetweenSnapshotsStopsTheStepsAndFreesTheState() {
    try (TestDevice test = TestDevice.open()) {
      test.holdLaunches();
      Disposable running = Dec.on(test.device()).simulate(oscillator(1_000_000)).subscribe();
      await(test.heldLaunch());

      running.dispose();
      test.release();

      Leaks.assertNone(test.device());
      assertThat(test.launches("dec_tick")).isLessThanOrEqualTo(1);
    }
  }

  @Test
  void refusesWhatCannotBeSimulated() {
    Simulation idle = Simulation.of(Map.of("u", ONES), 1, 1);

    assertThatIllegalArgumentException()
        .isThrownBy(() -> Simulation.of(Map.of("u", ONES), Double.NaN, 1));
    assertThatIllegalArgumentException()
        .isThrownBy(() -> idle.withRate("v", "u"))
        .withMessageContaining("[u]");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> idle.withFixed("u", Field.constant(LINE, PRIMAL1, 1)));
    assertThatIllegalArgumentException().isThrownBy(() -> idle.withTolerance(0, 0));
    StepVerifier.create(Dec.on(JVM).simulate(idle)).verifyError(IllegalArgumentException.class);
    StepVerifier.create(Dec.on(JVM).simulate(idle.withRate("u", "d(u)")))
        .verifyErrorMatches(
            error -> String.valueOf(error.getMessage()).contains("must be primal0"));
  }

  /** x = cos(t), up to t = 1. */
  private static Simulation oscillator(int steps) {
    return Simulation.of(Map.of("x", ONES, "v", ZEROS), 1.0 / steps, steps)
        .withRate("x", "v")
        .withRate("v", "-x");
  }

  private static Snapshot last(Simulation simulation) {
    return await(Dec.on(JVM).simulate(simulation).last());
  }
}
