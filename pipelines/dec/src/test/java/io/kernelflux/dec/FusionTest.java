package io.kernelflux.dec;

import static io.kernelflux.dec.FieldType.DUAL1;
import static io.kernelflux.dec.FieldType.PRIMAL0;
import static io.kernelflux.dec.FieldType.PRIMAL1;
import static io.kernelflux.dec.Samples.DIAGONAL;
import static io.kernelflux.dec.Samples.JVM;
import static io.kernelflux.dec.Samples.await;
import static io.kernelflux.dec.Samples.distance;
import static io.kernelflux.dec.Samples.evaluate;
import static io.kernelflux.dec.Samples.largest;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FusionTest {
  private static final Mesh GRID = Mesh.grid(40, 40);
  private static final Random RANDOM = new Random(1);
  private static final Map<String, Field> FIELDS =
      Map.of(
          "u", Samples.random(GRID, PRIMAL0, RANDOM),
          "a", Samples.random(GRID, PRIMAL1, RANDOM),
          "g", Samples.random(GRID, DUAL1, RANDOM));

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          0.05*laplacian(u) - codiff(wedge(u,a))  | DIAGONAL  | 1 | 10
          0.05*laplacian(u) - codiff(wedge(u,a))  | GEOMETRIC | 2 | 10
          laplacian(u)                            | GEOMETRIC | 1 | 4
          toprimal(g)                             | DIAGONAL  | 1 | 2
          wedge(d(u), a)                          | DIAGONAL  | 1 | 2
          laplacian(u) * laplacian(u) + u         | DIAGONAL  | 1 | 6
          d(2*u - 1)                              | DIAGONAL  | 1 | 3
          d(exp(u))                               | DIAGONAL  | 2 | 2
          laplacian(laplacian(laplacian(u)))      | DIAGONAL  | 3 | 12
          """)
  void launchesWhatItExplains(String expression, Hodge hodge, int fused, int unfused) {
    for (boolean fusion : new boolean[] {true, false}) {
      DecOptions options = DecOptions.defaults().withHodge(hodge).withFusion(fusion);
      long before = JVM.statistics().launches();

      Explanation explanation = explain(options, expression);
      Field unused = evaluate(options, expression, FIELDS);

      assertThat(explanation.launches()).as("%s", explanation).isEqualTo(fusion ? fused : unfused);
      assertThat(JVM.statistics().launches() - before).isEqualTo(explanation.launches());
    }
  }

  @ParameterizedTest
  @CsvSource({
    "MOVED,1,2000",
    "MOVED,2,1",
    "MOVED,2,40",
    "GMSH,2,32",
    "MOVED,3,1",
    "MOVED,3,11",
    "GMSH,3,12"
  })
  void diffusionAndAdvectionAreOneLaunchByDefault(Irregular meshes, int n, int side) {
    Mesh mesh = meshes.mesh(n, side);
    for (String rate : List.of("laplacian(u)", "0.05*laplacian(u) - codiff(wedge(u, a))")) {
      Map<String, FieldType> types = Map.of("u", PRIMAL0, "a", PRIMAL1);

      Explanation explanation = await(Dec.on(JVM).explain(Expression.parse(rate), mesh, types));

      assertThat(explanation.steps())
          .as("%s", explanation)
          .extracting(Explanation.Step::solve)
          .containsExactly(false);
    }
  }

  @Test
  void countsEachFieldAndTableOnce() {
    Explanation wedge = explain(DIAGONAL, "wedge(u, a) + d(u)");
    Explanation.Step kernel = wedge.steps().get(0);
    long edges = GRID.count(1);

    assertThat(kernel.bytesRead()).isEqualTo(8L * GRID.count(0) + 8 * edges + (4 + 2) * edges);
    assertThat(kernel.bytesWritten()).isEqualTo(8 * edges);
    assertThat(wedge.toString()).contains(edges + " edges", "result = ", "1 launch, ");
    assertThat(explain(DIAGONAL.withPrecision(Precision.SINGLE), "a").bytes()).isEqualTo(8 * edges);
  }

  @ParameterizedTest
  @CsvSource({"32768, true", "32769, false"})
  void anEdgesHeadIsAnOffsetWhereThatFits(int vertices, boolean fits) {
    double[] points = Mesh.line(vertices - 1, vertices - 1).points();
    int[] ends = IntStream.range(0, 2 * vertices).map(i -> (i + 1) / 2 % vertices).toArray();
    Mesh ring = Mesh.of(1, points, ends);

    Field slopes = evaluate("d(u)", Map.of("u", Field.atVertices(ring, (x, y, z) -> x)));
    Explanation explanation =
        await(Dec.on(JVM).explain(Expression.parse("d(u)"), ring, Map.of("u", PRIMAL0)));

    assertThat(slopes.get(0)).isEqualTo(1);
    assertThat(slopes.get(vertices - 1)).isEqualTo(1 - vertices);
    assertThat(explanation.steps().get(0).source().contains("IN(short)")).isEqualTo(fits);
  }

  @Test
  void aDivergenceSubtractsBeforeItWeighs() {
    DecOptions single = DIAGONAL.withPrecision(Precision.SINGLE);
    double[] flow = RANDOM.doubles(GRID.count(1), -1e4, 1e4).toArray();
    double[] disturbed = DoubleStream.of(flow).map(each -> each + RANDOM.nextDouble()).toArray();
    Map<String, Field> fields =
        Map.of("a", Field.of(GRID, PRIMAL1, flow), "b", Field.of(GRID, PRIMAL1, disturbed));

    Field unfused = evaluate(single.withFusion(false), "codiff(a - b)", fields);

    assertThat(distance(evaluate(single, "codiff(a - b)", fields), unfused))
        .isLessThan(1e-5 * largest(unfused));
  }

  @Test
  void aWedgeOfSolidsIsOneKernelThoughItsPartsRecur() {
    Dec dec = Dec.on(JVM, DecOptions.defaults().withDual(Dual.CIRCUMCENTRIC));
    Map<String, FieldType> types = Map.of("a", PRIMAL1, "b", FieldType.PRIMAL2);

    Explanation wedge =
        await(dec.explain(Expression.parse("wedge(a, b)"), Mesh.box(2, 2, 2), types));

    assertThat(wedge.launches()).isOne();
  }

  @Test
  void aSolveIsWhereFusionStops() {
    assertThat(explain(DecOptions.defaults(), "2*star(g) + star(g)*a").steps())
        .extracting(Explanation.Step::solve)
        .containsExactly(false, true, false);
  }

  @Test
  void namesAndNumbersNeverReachAKernel() {
    Explanation named =
        await(
            Dec.on(JVM)
                .explain(
                    Expression.parse("0.4321*laplacian(KERNEL) + 98765*INDEX*secret"),
                    GRID,
                    Map.of("KERNEL", PRIMAL0, "INDEX", PRIMAL0, "secret", PRIMAL0)));
    Explanation plain =
        await(
            Dec.on(JVM)
                .explain(
                    Expression.parse("2*laplacian(p) + 3*q*r"),
                    GRID,
                    Map.of("p", PRIMAL0, "q", PRIMAL0, "r", PRIMAL0)));

    assertThat(named.toString()).contains("secret", "0.4321");
    assertThat(named.steps().get(0).source()).isEqualTo(plain.steps().get(0).source());
  }

  @Test
  void theLongestSumIsCutIntoKernelsThatCompile() {
    String sum =
        IntStream.rangeClosed(1, 500)
            .mapToObj(i -> "abs(u + " + i + ")/" + i)
            .collect(Collectors.joining(" + "));
    double harmonic = IntStream.rangeClosed(1, 500).mapToDouble(i -> 1.0 / i).sum();

    assertThat(distance(evaluate(sum, FIELDS), evaluate(harmonic + "*u + 500", FIELDS)))
        .isLessThan(1e-10);
  }

  @Test
  void theDeepestChainIsFoldedInParts() {
    Field turned = evaluate(DIAGONAL, "star(".repeat(198) + "a" + ")".repeat(198), FIELDS);

    assertThat(distance(turned, evaluate("-a", FIELDS))).isLessThan(1e-12);
  }

  /** Folding or inlining through the hub would take the square of its 50,000 edges. */
  @Test
  void aHubIsNotFoldedThrough() {
    int blades = 50_000;
    double[] points = new double[3 * (blades + 1)];
    int[] cells = new int[3 * blades];
    for (int i = 1; i <= blades; i++) {
      points[3 * i] = Math.cos(2 * Math.PI * i / blades);
      points[3 * i + 1] = Math.sin(2 * Math.PI * i / blades);
      cells[3 * i - 2] = i;
      cells[3 * i - 1] = i % blades + 1;
    }
    Map<String, Field> a = Map.of("a", Samples.random(Mesh.of(2, points, cells), PRIMAL1, RANDOM));

    Field fused = evaluate(DIAGONAL, "d(codiff(a))", a);

    assertThat(distance(fused, evaluate(DIAGONAL.withFusion(false), "d(codiff(a))", a)))
        .isLessThan(1e-12 * largest(fused));
  }

  private static Explanation explain(DecOptions options, String expression) {
    Map<String, FieldType> types = Fields.mapValues(FIELDS, Field::type);
    return await(Dec.on(JVM, options).explain(Expression.parse(expression), GRID, types));
  }
}
