package io.kernelflux.conformance;

import static io.kernelflux.conformance.Waits.await;
import static io.kernelflux.dec.FieldType.PRIMAL0;
import static io.kernelflux.dec.FieldType.PRIMAL1;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.offset;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.Device;
import io.kernelflux.Kernel;
import io.kernelflux.Reductions;
import io.kernelflux.dec.Dec;
import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.DeviceField;
import io.kernelflux.dec.Eigenproblem;
import io.kernelflux.dec.Equation;
import io.kernelflux.dec.Expression;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Hodge;
import io.kernelflux.dec.Integrator;
import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.Mode;
import io.kernelflux.dec.Precision;
import io.kernelflux.dec.Region;
import io.kernelflux.dec.Simulation;
import io.kernelflux.dec.SimulationException;
import io.kernelflux.dec.Snapshot;
import io.kernelflux.dec.Solution;
import io.kernelflux.dec.SolverException;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

interface DecTests extends OnDevice {
  String ADVECTION_DIFFUSION = "0.05*laplacian(u) - codiff(wedge(u,a))";

  static List<DecVector> decVectors() {
    return DecVector.all();
  }

  /** One for each kind of kernel, since single precision compiles them all anew. */
  static List<DecVector> decVectorsForSingles() {
    Set<String> expressions =
        Set.of(
            "wedge(a,b)",
            "laplacian(u)",
            "sharp(g)",
            "star(g)",
            "sqrt(abs(u)) * exp(-v) - u / (2 + v*v) + 1.5e-1",
            ADVECTION_DIFFUSION);
    return DecVector.all().stream()
        .filter(each -> each.name().startsWith("plate/") && expressions.contains(each.expression()))
        .toList();
  }

  @ParameterizedTest
  @MethodSource("decVectors")
  default void anExpressionGivesItsReferenceFusedAndUnfused(DecVector vector) {
    assertMatches(vector, vector.options(), vector.tolerance());
    assertMatches(vector, vector.options().withFusion(false), vector.tolerance());
  }

  @ParameterizedTest
  @MethodSource("decVectorsForSingles")
  default void singlePrecisionGivesTheReferenceWithinItsRounding(DecVector vector) {
    assertMatches(vector, vector.options().withPrecision(Precision.SINGLE), 2e-5);
  }

  /** Rows of such a mesh are unrolled and padded, and the hub's overflows into a loop. */
  @Test
  default void aLargeMeshWithAHubGivesTheSumsOfTheDefinitions() {
    Mesh mesh = DecMeshes.gridWithAFan(40, 30);
    Field u = random(mesh, PRIMAL0);
    Field a = random(mesh, PRIMAL1);
    Dec dec = Dec.on(device(), DecOptions.defaults().withHodge(Hodge.DIAGONAL));
    Map<String, Field> fields = Map.of("u", u, "a", a);

    Field fused = await(dec.evaluate(ADVECTION_DIFFUSION, fields));

    assertThat(DecVector.error(fused, DecMeshes.advectionDiffusion(0.05, u, a))).isLessThan(1e-12);
  }

  /** The entries do not fill the last part of any pass. */
  @Test
  default void totalsOfFunctionsAreThoseOfTheHost() {
    Field u = random(Mesh.grid(12, 9), PRIMAL0);
    double sum =
        Arrays.stream(u.values()).map(x -> x > 0 ? Math.tanh(x) : Math.pow(Math.cos(x), 2.5)).sum();
    String total = "sum((u > 0)*tanh(u) + (u <= 0)*cos(u)^2.5) + max(u - 2)";

    assertThat(await(Dec.on(device()).evaluateNumber(total, Map.of("u", u))))
        .isCloseTo(sum + Arrays.stream(u.values()).max().orElseThrow() - 2, within(1e-11));
  }

  @Test
  default void aSecondEvaluationOnTheDeviceUploadsAndCompilesNothing() {
    Device device = device();
    Mesh mesh = Mesh.grid(5, 4);
    Dec dec = Dec.on(device);
    Expression smooth = Expression.parse("laplacian(u)");
    Map<String, Field> fields = Map.of("u", random(mesh, PRIMAL0));
    Field twice = await(dec.evaluate(smooth, Map.of("u", await(dec.evaluate(smooth, fields)))));
    long uploaded = device.statistics().bytesUploaded();
    long compiled = device.statistics().kernelCacheMisses();

    Field inPlace =
        await(
            dec.using(
                fields,
                own -> {
                  DeviceField u = requireNonNull(own.get("u"));
                  return dec.evaluateInto(u, smooth, own).repeat(1).then(u.download());
                }));

    assertThat(inPlace).isEqualTo(twice);
    assertThat(device.statistics().bytesUploaded() - uploaded).isEqualTo(8L * mesh.count(0));
    assertThat(device.statistics().kernelCacheMisses()).isEqualTo(compiled);
  }

  @Test
  default void anEvaluationIsAStepBetweenAUsersKernels() {
    Kernel square = Kernel.of("KERNEL void square(INOUT(double) x) { x[INDEX] *= x[INDEX]; }");
    Mesh line = Mesh.line(3, 3);
    Dec dec = Dec.on(device());
    Map<String, Field> fields =
        Map.of("u", Field.atVertices(line, (x, y, z) -> x), "a", Field.constant(line, PRIMAL1, 0));

    Mono<Number> sum =
        dec.using(
            fields,
            own -> {
              DeviceField u = requireNonNull(own.get("u"));
              DeviceField a = requireNonNull(own.get("a"));
              return device()
                  .submit(
                      job -> {
                        job.launch(square.over(4).with(u.buffer()));
                        dec.evaluateIn(job, a, Expression.parse("d(u)"), own);
                        job.launch(square.over(3).with(a.buffer()));
                        return Reductions.sum(job, a.buffer());
                      });
            });

    assertThat(await(sum)).isEqualTo(1.0 + 9 + 25);
  }

  @Test
  default void aSolveThatFailsInAUsersJobFailsThatJob() {
    Dec dec = Dec.on(device());
    Field ones = Field.constant(Mesh.grid(3, 3), PRIMAL0, 1);
    Expression unsolvable = Expression.parse("poisson(u)");

    Mono<Field> kept =
        dec.using(
            Map.of("u", ones),
            own -> {
              DeviceField u = requireNonNull(own.get("u"));
              return device()
                  .execute(job -> dec.evaluateIn(job, u, unsolvable, own))
                  .cast(Field.class)
                  .onErrorResume(SolverException.class, error -> u.download());
            });

    assertThat(await(kept)).isEqualTo(ones);
  }

  /** On a native device, this many vertices take two levels of partial sums. */
  @Test
  default void aPoissonSolveInvertsTheLaplacian() {
    Mesh sphere = Mesh.icosphere(4);
    Field source = Field.atVertices(sphere, (x, y, z) -> x * y + z);

    Field solution = await(Dec.on(device()).evaluate("poisson(f)", Map.of("f", source)));

    Field exact = Field.atVertices(sphere, (x, y, z) -> -x * y / 6 - z / 2);
    assertThat(DecVector.error(solution, exact)).isLessThan(1e-3);
  }

  /** Curl curl on two triangles has two modes beside its null space, as scikit-fem finds. */
  @Test
  default void modesLeaveOutTheNullSpace() {
    Eigenproblem problem = Eigenproblem.of(Mesh.grid(1, 1), "a", PRIMAL1, "-codiff(d(a))", 2);

    List<Mode> modes = await(Dec.on(device()).eigen(problem, Map.of()));

    assertThat(modes.stream().mapToDouble(Mode::eigenvalue).toArray())
        .containsExactly(new double[] {24, 36}, offset(1e-6));
  }

  /** A linear u lies in the elements' space, so each of the three methods must find it exactly. */
  @ParameterizedTest
  @CsvSource({
    "0*u, conjugate gradients",
    "12*(u - g), MINRES",
    "'codiff(wedge(u - g, d(g)))', LSQR"
  })
  default void anEquationIsSolvedWithItsConditions(String term, String method) {
    Mesh square = Mesh.grid(7, 7);
    Field exact = Field.atVertices(square, (x, y, z) -> 1 + x);
    Map<String, Field> fields = Map.of("g", exact, "k", Field.constant(square, FieldType.DUAL0, 3));
    Equation equation =
        Equation.of(square, "u", PRIMAL0, "codiff(k*d(u)) + " + term + " = 0")
            .withFixed(Field.atVertices(square, (x, y, z) -> x == 0 ? 1 : 0), "1")
            .withFlux(
                Region.where(Field.atVertices(square, (x, y, z) -> x == 1 ? 1 : 0), 1), "5 - u");

    Solution solution = await(Dec.on(device()).solve(equation, fields));

    assertThat(solution.method()).isEqualTo(method + " with multigrid");
    assertThat(DecVector.error(solution.field(), exact)).isLessThan(1e-8);
  }

  @Test
  default void aSolveThatRunsOutOfIterationsIsAnError() {
    Map<String, Field> fields = Map.of("g", random(Mesh.grid(6, 6), FieldType.DUAL1));
    Dec impatient = Dec.on(device(), DecOptions.defaults().withSolverIterations(2));

    StepVerifier.create(impatient.evaluate("star(g)", fields))
        .verifyErrorSatisfies(
            error ->
                assertThat(error)
                    .isInstanceOf(SolverException.class)
                    .hasMessageContainingAll("Whitney star", "after 2 iterations"));
  }

  /** Between walls, in the square, the lowest mode of a 1-form has the frequency pi. */
  @Test
  default void aWallTakesPartInTheSolveOfAWave() {
    Mesh square = Mesh.grid(8, 8);
    Map<String, Field> flow =
        Map.of(
            "X",
            Field.vectorsAtVertices(
                square, (x, y, z) -> Math.sin(Math.PI * y), (x, y, z) -> 0, (x, y, z) -> 0));
    Field start = await(Dec.on(device()).evaluate("flat(X)", flow));
    Simulation wave =
        Simulation.of(Map.of("e", start, "v", Field.constant(square, PRIMAL1, 0)), 0.025, 4)
            .withRate("e", "v")
            .withRate("v", "codiff(d(e))")
            .withFixed("e", Field.onBoundary(square, PRIMAL1));

    Field end = await(Dec.on(device()).simulate(wave).last()).field("e");

    double[] expected =
        Arrays.stream(start.values()).map(e -> e * Math.cos(0.1 * Math.PI)).toArray();
    assertThat(DecVector.error(end, Field.of(square, PRIMAL1, expected))).isLessThan(4e-3);
  }

  @Test
  default void aPoissonProblemWithNoSolutionIsAnError() {
    Map<String, Field> fields = Map.of("f", Field.constant(Mesh.icosphere(4), PRIMAL0, 1));

    StepVerifier.create(Dec.on(device()).evaluate("poisson(f)", fields))
        .verifyError(SolverException.class);
  }

  @ParameterizedTest
  @EnumSource(names = {"EULER", "RK4", "ADAPTIVE"})
  default void heatDecaysOnASphereAsItsHarmonicDoes(Integrator integrator) {
    Field height = Field.atVertices(Mesh.icosphere(3), (x, y, z) -> z);
    Simulation heat =
        Simulation.of(Map.of("u", height), 1e-3, 250)
            .withRate("u", "laplacian(u)")
            .withIntegrator(integrator)
            .withSnapshotEvery(125);

    List<Snapshot> snapshots = await(Dec.on(device()).simulate(heat).collectList());

    assertThat(snapshots).extracting(Snapshot::time).containsExactly(0.0, 0.125, 0.25);
    for (Snapshot snapshot : snapshots) {
      double decay = Math.exp(-2 * snapshot.time());
      Field exact = Field.atVertices(height.mesh(), (x, y, z) -> decay * z);
      assertThat(DecVector.error(snapshot.field("u"), exact)).isLessThan(2e-3);
    }
  }

  /** u = t^2 (1 + x) is linear in space, so only the steps err. */
  @ParameterizedTest
  @EnumSource(names = {"LEAPFROG", "IMPLICIT"})
  default void aStringFollowsEndsThatMoveWithTheTime(Integrator integrator) {
    Mesh line = Mesh.line(5, 1);
    Field rest = Field.constant(line, PRIMAL0, 0);
    Field slope = Field.atVertices(line, (x, y, z) -> 1 + x);
    Simulation pulled =
        Simulation.of(Map.of("u", rest, "v", rest, "s", slope), 0.05, 20)
            .withRate("u", "v")
            .withRate("v", "laplacian(u) + 2*s")
            .withFixed("u", Field.onBoundary(line, PRIMAL0), "t^2 * s")
            .withIntegrator(integrator);

    Field end = await(Dec.on(device()).simulate(pulled).last()).field("u");

    assertThat(DecVector.error(end, slope)).isLessThan(2e-3);
  }

  @Test
  default void aNanEndsASimulationWithItsStepAndField() {
    Field start = Field.constant(Mesh.line(3, 1), PRIMAL0, 40.5);
    Simulation draining =
        Simulation.of(Map.of("root", start, "level", start), 1, 1000)
            .withRate("level", "-1")
            .withRate("root", "sqrt(level)")
            .withIntegrator(Integrator.EULER);

    StepVerifier.create(Dec.on(device()).simulate(draining))
        .expectNextCount(1)
        .verifyErrorSatisfies(
            error ->
                assertThat(error)
                    .isInstanceOf(SimulationException.class)
                    .hasMessageContainingAll("\"root\"", "step 42"));
  }

  private void assertMatches(DecVector vector, DecOptions options, double tolerance) {
    Field actual = await(Dec.on(device(), options).evaluate(vector.expression(), vector.fields()));

    assertThat(actual.type()).isEqualTo(vector.expected().type());
    assertThat(DecVector.error(actual, vector.expected()))
        .as("the error with fusion %s", options.fusion() ? "on" : "off")
        .isNotNaN()
        .isLessThanOrEqualTo(tolerance);
  }

  private static Field random(Mesh mesh, FieldType type) {
    return Field.of(mesh, type, new Random(1).doubles(type.length(mesh), -1, 1).toArray());
  }
}
