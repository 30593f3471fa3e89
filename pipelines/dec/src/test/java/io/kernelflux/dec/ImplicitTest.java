package io.kernelflux.dec;

import static io.kernelflux.dec.FieldType.PRIMAL0;
import static io.kernelflux.dec.Samples.JVM;
import static io.kernelflux.dec.Samples.await;
import static io.kernelflux.dec.Samples.distance;
import static io.kernelflux.dec.Samples.evaluate;
import static io.kernelflux.dec.Samples.largest;
import static io.kernelflux.dec.Samples.last;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.testkit.Leaks;
import io.kernelflux.testkit.TestDevice;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.reactivestreams.Publisher;
import reactor.core.Disposable;
import reactor.core.publisher.Flux;
import reactor.test.StepVerifier;

/** The implicit integrator on irregular meshes, with steps far beyond the explicit limit. */
class ImplicitTest {
  private static final Mesh PLATE = Irregular.MOVED.mesh(2, 24);
  private static final Field X = Field.atVertices(PLATE, (x, y, z) -> x);

  /** The fastest mode of the plate decays at a rate above 4,000, which limits RK4 to this. */
  private static final double EXPLICIT_LIMIT = 7e-4;

  @Test
  void aThousandTimesTheExplicitLimitDampsNoiseAndKeepsTheHeat() {
    Field noise = Samples.random(PLATE, PRIMAL0, new Random(1));
    Map<String, Field> start = Map.of("u", noise);
    StepVerifier.create(
            Dec.on(JVM)
                .simulate(Simulation.of(start, EXPLICIT_LIMIT, 2000).withRate("u", "laplacian(u)"))
                .last())
        .verifyError(SimulationException.class);

    Field end =
        last(implicit(start, 1000 * EXPLICIT_LIMIT, 8).withRate("u", "laplacian(u)")).field("u");

    assertThat(distance(end, evaluate("mean(u)", start))).isLessThan(1e-6);
  }

  /** u = cos(3t) (1 + x) is linear in space, so only the steps err. They are 70 times the limit. */
  @Test
  void aStiffProblemWithChangingConditionsAndANonlinearTermIsOfSecondOrder() {
    Map<String, Field> fields = Map.of("u", evaluate("1 + x", Map.of("x", X)), "x", X);
    Field exact = evaluate("cos(3) * (1 + x)", fields);
    IntToDoubleFunction error =
        steps ->
            distance(
                last(implicit(fields, 1.0 / steps, steps)
                        .withRate(
                            "u",
                            "laplacian(u) - u^2 + (cos(3*t) * (1 + x))^2 - 3*sin(3*t) * (1 + x)")
                        .withFixed("u", evaluate("x == 0", fields), "cos(3*t)")
                        .withFlux(
                            "u",
                            Region.where(evaluate("x == 1", fields), 1),
                            "cos(3*t) + 50*(2*cos(3*t) - u)"))
                    .field("u"),
                exact);

    assertThat(Math.log(error.applyAsDouble(20) / error.applyAsDouble(40)) / Math.log(2))
        .isCloseTo(2, within(0.2));
  }

  @ParameterizedTest
  @EnumSource(names = {"RK4", "IMPLICIT"})
  void theHeatGainedIsTheFluxThatEntered(Integrator integrator) {
    Mesh cube = Irregular.MOVED.mesh(3, 3);
    Simulation warming =
        Simulation.of(Map.of("u", Field.constant(cube, PRIMAL0, 0)), 0.01, 10)
            .withRate("u", "laplacian(u)")
            .withFlux("u", Region.boundary(cube), "2*t")
            .withIntegrator(integrator);

    assertThat(number("integral(u)", last(warming).fields())).isCloseTo(6 * 0.01, within(1e-10));
  }

  @ParameterizedTest
  @CsvSource({
    "(1 + t)*laplacian(u), 1",
    "laplacian(u) + codiff(avg(u)*d(u)), 1",
    "laplacian(u^3 - u - laplacian(u)), 0",
    "codiff(d(x)*avg(u^2)) + t*laplacian(x), 0"
  })
  void warnsOfDiffusionThatStaysExplicit(String rate, int warnings) {
    Field x = Field.atVertices(Mesh.line(2, 1), (at, y, z) -> at);
    List<String> notes = new ArrayList<>();

    await(
        Dec.on(JVM)
            .simulate(implicit(Map.of("u", x, "x", x), 1, 0).withRate("u", rate), notes::add)
            .last());

    assertThat(notes).hasSize(warnings).allMatch(note -> note.contains("stays explicit"));
  }

  /** Solved one field at a time, the exchange would hold the diffusion back. */
  @Test
  void fieldsThatExchangeFastDiffuseAsOne() {
    Field wave = evaluate("cos(pi*x)", Map.of("x", X));
    Simulation pair =
        implicit(Map.of("u", wave, "v", wave), 0.01, 5)
            .withRate("u", "3*laplacian(u) + 1e5*(v - u)")
            .withRate("v", "laplacian(v) + 1e5*(u - v)");

    Field exact = evaluate("exp(-0.1*pi^2) * u", Map.of("u", wave));
    assertThat(Exact.relativeError(last(pair).field("v"), exact)).isLessThan(5e-3);
  }

  /**
   * Here u, v and w are 0-forms, e and f are 1-forms, and b is a 2-form. The columns are the rates,
   * the fields that are fixed, one that must shrink in huge steps, and the method of each system.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          u=v; v=laplacian(u)                         | u   | u  | conjugate
          u=v; v=laplacian(u)                         | u v | v  | conjugate
          u=v; v=laplacian(u) - (1 + x)*v + w; w=-w^3 | u   | '' | conjugate
          u=v; v=laplacian(u) + 0.1*laplacian(v)      | u   | u  | LSQR
          e=-codiff(b) - e; b=-d(e)                   | e   | e  | conjugate
          e=f; f=codiff(d(e + 0.1*f))                 | e   | f  | conjugate
          u=laplacian(u) - v; v=u - 2*v               | ''  | v  | conjugate
          u=laplacian(u) - u*v; v=laplacian(v) + u*v  | ''  | '' | conjugate conjugate
          u=0.1*laplacian(u) - lie(d(x), u)           | u   | u  | LSQR
          u=v; v=w; w=-u - 3*v - 3*w                  | ''  | u  | ''
          """)
  void coupledFieldsAreRightInSmallStepsAndStableInHugeOnes(
      String rates, String fixed, String shrinking, String methods) {
    Simulation small = coupled(rates, fixed, 2e-4, 25);
    Snapshot expected = last(small.withIntegrator(Integrator.RK4));
    Snapshot start = await(Dec.on(JVM).simulate(small).next());

    last(small)
        .fields()
        .forEach(
            (name, field) ->
                assertThat(distance(field, expected.field(name)))
                    .isLessThan(2e-3 * distance(start.field(name), expected.field(name))));
    assertThat(await(Dec.on(JVM).explain(small)).steps())
        .map(Explanation.Step::formula)
        .filteredOn(formula -> formula.startsWith("solve for the change"))
        .map(formula -> formula.replaceAll(".* by (\\w+).*", "$1"))
        .isEqualTo(methods.isEmpty() ? List.of() : List.of(methods.split(" ", -1)));
    if (!shrinking.isEmpty()) {
      assertThat(largest(last(coupled(rates, fixed, 100, 5)).field(shrinking)))
          .isLessThan(largest(start.field(shrinking)));
    }
  }

  private static Simulation coupled(String rates, String fixed, double dt, int steps) {
    Mesh mesh = Irregular.MOVED.mesh(2, 4);
    Random random = new Random(1);
    Map<String, Field> fields = new HashMap<>(Map.of("x", Field.atVertices(mesh, (x, y, z) -> x)));
    for (String name : "u v w e f b".split(" ", -1)) {
      FieldType type = FieldType.primal("uvw".contains(name) ? 0 : name.equals("b") ? 2 : 1);
      Map<String, Field> noise =
          Map.of("y", Samples.random(mesh, type, random), "wall", Field.onBoundary(mesh, type));
      fields.put(name, evaluate("(1 - wall) * y", noise));
    }
    Simulation simulation = implicit(fields, dt, steps);
    for (String rate : rates.split("; ", -1)) {
      String name = rate.substring(0, 1);
      simulation = simulation.withRate(name, rate.substring(2));
      if (fixed.contains(name)) {
        simulation =
            simulation.withFixed(
                name, Field.onBoundary(mesh, requireNonNull(fields.get(name)).type()));
      }
    }
    return simulation;
  }

  private static Simulation implicit(Map<String, Field> fields, double dt, int steps) {
    return Simulation.of(fields, dt, steps).withIntegrator(Integrator.IMPLICIT);
  }

  private static double number(String expression, Map<String, Field> fields) {
    return await(Dec.on(JVM).evaluateNumber(expression, fields));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aCancelInsideASolveFreesTheDevice(boolean isSteady) {
    try (TestDevice test = TestDevice.open()) {
      Dec dec = Dec.on(test.device());
      Map<String, Field> start = Map.of("f", Samples.random(PLATE, PRIMAL0, new Random(1)));
      Publisher<?> work =
          isSteady
              ? dec.solve(Equation.of(PLATE, "u", PRIMAL0, "u - laplacian(u) = f"), start)
              : dec.simulate(implicit(start, 1, 8).withRate("f", "laplacian(f)"));
      test.holdLaunches();
      test.step(30);

      Disposable running = Flux.from(work).subscribe();
      StepVerifier.create(test.heldLaunch()).expectNextCount(1).verifyComplete();
      running.dispose();
      test.release();

      Leaks.assertNone(test.device());
    }
  }
}
