package io.kernelflux.dec;

import static io.kernelflux.dec.FieldType.PRIMAL0;
import static io.kernelflux.dec.FieldType.PRIMAL1;
import static io.kernelflux.dec.Samples.JVM;
import static io.kernelflux.dec.Samples.await;
import static io.kernelflux.dec.Samples.evaluate;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.offset;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Kernel;
import io.kernelflux.Launch;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Mono;

/** A badly ordered mesh is renumbered inside, and nothing that a user sees may show it. */
class RenumberingTest {
  private static final Mesh GRID = Mesh.grid(90, 90);
  private static final Mesh SHUFFLED = shuffled(GRID);
  private static final Kernel ADD_INDEX =
      Kernel.of("KERNEL void add(INOUT(double) u) { u[INDEX] += INDEX; }");

  private final Dec dec = Dec.on(JVM);

  @Test
  void onlyABadlyOrderedMeshIsRenumbered() {
    for (Mesh mesh : List.of(GRID, Mesh.line(9000, 1), Mesh.box(17, 17, 17))) {
      assertThat(mesh.complex().ordered()).isSameAs(mesh.complex());
    }
    assertThat(SHUFFLED.complex().isWellOrdered()).isFalse();
    assertThat(SHUFFLED.complex().ordered().isWellOrdered()).isTrue();
  }

  @Test
  void resultsAreThoseOfTheOrderedMesh() {
    String formula = "codiff(wedge(u, flat(X))) + toprimal(star(wedge(d(u), flat(X)))) + mean(u)";
    Map<List<Double>, Double> expected = byPoint(evaluate(formula, fields(GRID)));

    byPoint(evaluate(formula, fields(SHUFFLED)))
        .forEach((point, value) -> assertThat(value).isCloseTo(expected.get(point), offset(1e-9)));
  }

  @Test
  void aSimulationTakesAndGivesTheUsersNumbering() {
    Function<Mesh, Field> heated =
        mesh ->
            Samples.last(
                    Simulation.of(fields(mesh), 1e-5, 3)
                        .withRate("u", "laplacian(u)")
                        .withFixed("u", Field.onBoundary(mesh, PRIMAL0)))
                .fields()
                .get("u");
    Map<List<Double>, Double> expected = byPoint(heated.apply(GRID));

    byPoint(heated.apply(SHUFFLED))
        .forEach((point, value) -> assertThat(value).isCloseTo(expected.get(point), offset(1e-12)));
  }

  @Test
  void aLightExpressionIsNotReordered() {
    Map<String, Field> fields = fields(SHUFFLED);
    long before = JVM.statistics().launches();

    Field doubled =
        await(
            dec.using(
                fields,
                own ->
                    dec.evaluateInto(own.get("u"), Expression.parse("2*u"), own)
                        .then(own.get("u").download())));

    assertThat(JVM.statistics().launches() - before).isOne();
    assertThat(doubled).isEqualTo(evaluate("u + u", fields));
    assertThat(doubled.get(7)).isEqualTo(2 * fields.get("u").get(7));
  }

  /** The second runs on the renumbered mesh, and its last term is 0. */
  @ParameterizedTest
  @ValueSource(strings = {"a + d(u)", "a + d(u) + boundary(d(d(u)))"})
  void aUsersKernelSeesTheOrderOfAFieldBeforeAndAfterEvaluations(String expression) {
    Expression slope = Expression.parse(expression);
    Map<String, Field> zeros =
        Map.of(
            "u", Field.constant(SHUFFLED, PRIMAL0, 0), "a", Field.constant(SHUFFLED, PRIMAL1, 0));

    Mono<Field> sum =
        dec.using(
            zeros,
            own -> {
              DeviceField a = own.get("a");
              DeviceBuffer<?> u = own.get("u").buffer();
              Launch addToU = ADD_INDEX.over(u.length()).with(u);
              return Mono.when(
                      dec.evaluateInto(a, slope, own),
                      JVM.launch(addToU),
                      dec.evaluateInto(a, slope, own),
                      JVM.execute(
                          job -> {
                            job.launch(addToU);
                            dec.evaluateIn(job, a, slope, own);
                            job.launch(ADD_INDEX.over(a.buffer().length()).with(a.buffer()));
                          }),
                      dec.evaluateInto(a, slope, own))
                  .then(a.download());
            });

    int[] ends = SHUFFLED.simplices(1);
    double[] expected = new double[SHUFFLED.count(1)];
    Arrays.setAll(expected, e -> (0 + 1 + 2 + 2) * (ends[2 * e + 1] - ends[2 * e]) + e);
    assertThat(await(sum).values()).isEqualTo(expected);
  }

  @Test
  void aMessageNamesTheUsersSimplex() {
    Dec circumcentric = Dec.on(JVM, DecOptions.defaults().withDual(Dual.CIRCUMCENTRIC));

    Throwable error =
        catchThrowable(() -> await(circumcentric.evaluate("star(star(d(u)))", fields(SHUFFLED))));

    Matcher named =
        Pattern.compile("edge (\\d+) \\(vertices (\\d+), (\\d+)").matcher(error.getMessage());
    assertThat(named.find()).isTrue();
    int edge = Integer.parseInt(named.group(1));
    int cell = ((InvalidMeshException) error).cell();
    int[] ends = {Integer.parseInt(named.group(2)), Integer.parseInt(named.group(3))};
    assertThat(SHUFFLED.dualVolumes(1, Dual.CIRCUMCENTRIC)[edge]).isZero();
    assertThat(Arrays.copyOfRange(SHUFFLED.simplices(1), 2 * edge, 2 * edge + 2)).isEqualTo(ends);
    assertThat(Arrays.copyOfRange(SHUFFLED.simplices(2), 3 * cell, 3 * cell + 3)).contains(ends);
  }

  private static Map<String, Field> fields(Mesh mesh) {
    return Map.of(
        "u",
        Field.atVertices(mesh, (x, y, z) -> Math.sin(3 * x) + x * y),
        "X",
        Field.vectorsAtVertices(mesh, (x, y, z) -> -y, (x, y, z) -> x * x, (x, y, z) -> 0));
  }

  private static Map<List<Double>, Double> byPoint(Field field) {
    double[] points = field.mesh().points();
    return IntStream.range(0, field.length())
        .boxed()
        .collect(toMap(v -> List.of(points[3 * v], points[3 * v + 1]), field::get));
  }

  private static Mesh shuffled(Mesh mesh) {
    List<Integer> numbers = new ArrayList<>(IntStream.range(0, mesh.count(0)).boxed().toList());
    Collections.shuffle(numbers, new Random(1));
    double[] old = mesh.points();
    double[] points = new double[old.length];
    for (int i = 0; i < old.length; i++) {
      points[3 * numbers.get(i / 3) + i % 3] = old[i];
    }
    int[] cells = new int[3 * mesh.count(2)];
    Arrays.setAll(cells, i -> numbers.get(mesh.complex().orientedVertex(i / 3, i % 3)));
    return Mesh.of(2, points, cells);
  }
}
