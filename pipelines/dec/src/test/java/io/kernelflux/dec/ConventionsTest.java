package io.kernelflux.dec;

import static io.kernelflux.dec.FieldType.DUAL1;
import static io.kernelflux.dec.FieldType.PRIMAL0;
import static io.kernelflux.dec.FieldType.PRIMAL1;
import static io.kernelflux.dec.Samples.DIAGONAL;
import static io.kernelflux.dec.Samples.distance;
import static io.kernelflux.dec.Samples.evaluate;
import static io.kernelflux.dec.Samples.largest;
import static io.kernelflux.dec.Samples.largestNear;
import static io.kernelflux.dec.Samples.oneForm;
import static java.lang.Math.cos;
import static java.lang.Math.sin;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.test.StepVerifier;

/** Each operator has the sign and the weights that the textbooks give it. */
class ConventionsTest {
  private static final DecOptions CIRCUMCENTRIC = DIAGONAL.withDual(Dual.CIRCUMCENTRIC);
  private static final DecOptions SIGNED = DecOptions.defaults().withDual(Dual.CIRCUMCENTRIC);

  @ParameterizedTest
  @CsvSource({"0,1,2, 1,3,2", "1,2,0, 3,2,1", "2,0,1, 2,1,3", "0,1,2, 1,2,3"})
  void aShearFlowHasOneVorticityWhateverTheOrderOfVertices(
      int a, int b, int c, int d, int e, int f) {
    double[] points = {0, 0, 0, 4, 0, 0, 0, 3, 0, 4, 3, 0};
    Mesh mesh = Mesh.of(2, points, new int[] {a, b, c, d, e, f});
    Field shear = Field.vectorsAtVertices(mesh, (x, y, z) -> y, (x, y, z) -> 0, (x, y, z) -> 0);

    assertThat(evaluate("star(d(flat(X)))", Map.of("X", shear)).array())
        .containsExactly(new double[] {-1, -1}, within(1e-14));
  }

  /**
   * With the velocity a = (y, 1) and the potential u = sin(x + 2y), each pair is the same function
   * in the continuum. There v is the derivative of u along a, and the flow keeps areas.
   */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          interior(a, d(todual(u)))                   | todual(v)
          interior(-star(toprimal(star(a))), d(todual(u))) | todual(v)
          lie(a, todual(u))                    | todual(v)
          star(lie(a, star(u)))                | v
          toprimal(lie(a, d(todual(u)))) / length | d(v) / length
          star(d(lie(a, star(d(u)))))    | star(lie(a, star(laplacian(u))))
          flat(sharp(d(u))) / length              | d(u) / length
          """)
  void onASurface(String discrete, String continuum) {
    assertConverges(
        side -> {
          Mesh mesh = Samples.equilateral(side);
          Map<String, Field> fields =
              Map.of(
                  "a", oneForm(mesh, (x, y, z) -> y, (x, y, z) -> 1),
                  "u", Field.atVertices(mesh, (x, y, z) -> sin(x + 2 * y)),
                  "v", Field.atVertices(mesh, (x, y, z) -> (y + 2) * cos(x + 2 * y)),
                  "length", Field.of(mesh, PRIMAL1, mesh.volumes(1)));
          Field error = evaluate(CIRCUMCENTRIC, discrete + " - (" + continuum + ")", fields);
          return largestNear(error, 0.75, 0.43, 0);
        });
  }

  /** The Rayleigh quotient of a field of no divergence tends to minus its wave number squared. */
  @Test
  void theLaplacianOfASolidDampsAVortex() {
    assertConverges(side -> Math.abs(rayleighQuotient("laplacian(a)", side / 2) + 1));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void theLaplacianIsNegativeInEveryDegree(int n) {
    Random random = new Random(n);
    Mesh mesh = Samples.irregular(n, random);
    for (int k = 0; k <= n; k++) {
      for (FieldType type : new FieldType[] {FieldType.primal(k), FieldType.dual(k)}) {
        // Exact and coexact forms each meet only one of its two terms.
        for (String x : new String[] {k < n ? "codiff(d(x))" : "x", k > 0 ? "d(codiff(x))" : "x"}) {
          Map<String, Field> fields = Map.of("x", Samples.random(mesh, type, random));
          Field image = evaluate("laplacian(" + x + ")", fields);
          Field weighted = evaluate("star(" + x + ")", fields);
          int sign = type == DUAL1 && n == 2 ? -1 : 1;
          assertThat(sign * Samples.dot(image.array(), weighted.array()))
              .as("%s", type)
              .isNegative();
        }
      }
    }
  }

  /** A sheared grid has obtuse triangles, on which unsigned volumes never get better. */
  @Test
  void signedVolumesMakeTheLaplacianConvergeOnObtuseTriangles() {
    assertConverges(side -> laplacianErrorOnShearedGrid(SIGNED, side));
    assertConverges(side -> laplacianErrorOnShearedGrid(DecOptions.defaults(), side));
    assertThat(laplacianErrorOnShearedGrid(CIRCUMCENTRIC, 32)).isGreaterThan(0.1);
    assertThat(laplacianErrorOnShearedGrid(DIAGONAL, 32)).isGreaterThan(0.1);
  }

  @Test
  void signedVolumesFillTheSolidExactly() {
    Mesh mesh = Samples.scrambled(Mesh.box(2, 2, 2), new Random(1));
    Field volumes = evaluate(SIGNED, "star(u)", Map.of("u", Field.constant(mesh, PRIMAL0, 1)));

    assertThat(Arrays.stream(volumes.array()).sum())
        .isCloseTo(Arrays.stream(mesh.volumes(3)).sum(), within(1e-12));
  }

  /** Here a is (1, 2, 3), as far as the mesh has axes, and b is (4, -1, 2). Each line is 0. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 | interior(a, g) - 4
          1 | sharp(a) - A
          1 | flat(A) - a
          1 | interior(a, b) - 4
          2 | interior(a, b) - 2
          2 | interior(a, wedge(a, b)) - 5 * b + 2 * a
          2 | flat(sharp_cell(a)) - a
          3 | sharp(a) - A
          3 | flat(A) - a
          3 | flat(sharp_cell(a)) - a
          3 | flat(sharp(g)) + flat(sharp(star(g))) + flat(sharp_cell(star(g))) - 3 * b
          3 | interior(a, b) - 8
          3 | interior(a, wedge(a, b)) - 14 * b + 8 * a
          3 | interior(b, wedge(a, star(g))) - 8 * star(g)
          2 | flat(A) - a
          2 | sharp(a) - A
          2 | toprimal(g) - b
          2 | flat(sharp(g)) - b
          2 | interior(a, g) - 2
          2 | interior(g, g) - 17
          2 | interior(a, star(one)) - star(a)
          2 | interior(g, star(one)) - star(b)
          2 | star(wedge(a, b)) + 9
          2 | star(wedge(a, g)) + 9
          2 | wedge(3 * one, g) - 3 * g
          2 | wedge(todual(one), g) - g
          2 | toprimal(todual(one)) - 1
          2 | todual(wedge(a, b)) + 9 * star(one)
          3 | interior(a, g) - 8
          3 | interior(a, star(b)) - star(wedge(b, a))
          3 | interior(a, star(one)) - star(a)
          3 | star(wedge(a, star(g))) - 8
          3 | toprimal(interior(a, g)) - 8
          """)
  void constantFieldsAreExactOnFlatMeshes(int n, String difference) {
    Mesh mesh = Irregular.MOVED.mesh(n, 3);
    Field.Function[] a = {(x, y, z) -> 1, (x, y, z) -> n > 1 ? 2 : 0, (x, y, z) -> n > 2 ? 3 : 0};
    Field b = Exact.form(mesh, PRIMAL1, (x, y, z) -> 4, (x, y, z) -> -1, (x, y, z) -> 2);
    // The dual 1-form of b is the star of b turned back, or of its fluxes.
    Field starred =
        switch (n) {
          case 1 -> Field.constant(mesh, PRIMAL0, 4);
          case 2 -> Exact.form(mesh, PRIMAL1, (x, y, z) -> -1, (x, y, z) -> -4);
          default ->
              Exact.form(mesh, FieldType.PRIMAL2, (x, y, z) -> 4, (x, y, z) -> -1, (x, y, z) -> 2);
        };
    for (Dual dual : Dual.values()) {
      DecOptions options = DecOptions.defaults().withDual(dual);
      Map<String, Field> fields =
          Map.of(
              "a", Exact.form(mesh, PRIMAL1, a),
              "A", Field.vectorsAtVertices(mesh, a[0], a[1], a[2]),
              "b", b,
              "g", evaluate(options, "star(s)", Map.of("s", starred)),
              "one", Field.constant(mesh, PRIMAL0, 1));

      assertThat(largest(evaluate(options, difference, fields))).as("%s", dual).isLessThan(1e-10);
    }
  }

  @Test
  void vectorsAndContractionsDoNotDependOnASolidsOrientation() {
    Mesh box = Irregular.MOVED.mesh(3, 5);
    for (int mirror : new int[] {1, -1}) {
      double[] points = Arrays.stream(box.points()).map(x -> 0.5 + mirror * (x - 0.5)).toArray();
      Mesh mesh = Mesh.of(3, points, box.simplices(3));
      Map<String, Field> fields =
          Map.of(
              "x", Field.atVertices(mesh, (x, y, z) -> x),
              "y", Field.atVertices(mesh, (x, y, z) -> y),
              "z", Field.atVertices(mesh, (x, y, z) -> z),
              "h", Exact.form(mesh, FieldType.DUAL0, (x, y, z) -> z));
      String area = "wedge(d(x), d(y))";

      assertThat(largest(evaluate("interior(d(z), wedge(#, d(z))) - #".replace("#", area), fields)))
          .isLessThan(1e-12);
      assertThat(evaluate("sharp(" + area + ")", fields).get(2)).isCloseTo(1, within(1e-12));
      assertThat(largestNear(evaluate("flat(sharp(d(h))) - d(z)", fields), 0.5, 0.5, 0.5))
          .isLessThan(0.05);
    }
  }

  @ParameterizedTest
  @CsvSource({"2,0", "2,1", "2,2", "3,1", "3,2"})
  void theLieDerivativeIsCartansFormula(int n, int k) {
    Random random = new Random(1);
    Mesh mesh = Samples.irregular(n, random);
    Map<String, Field> fields =
        Map.of(
            "a",
            Samples.random(mesh, PRIMAL1, random),
            "x",
            Samples.random(mesh, FieldType.dual(k), random));
    String cartan = (k < n ? "interior(a, d(x))" : "0") + (k > 0 ? " + d(interior(a, x))" : "");

    Field lie = evaluate("lie(a, x)", fields);

    assertThat(distance(lie, evaluate(cartan, fields))).isLessThan(1e-10 * largest(lie));
  }

  @ParameterizedTest
  @CsvSource({"DIAGONAL, true", "DIAGONAL, false", "GEOMETRIC, true"})
  void aDualVolumeOfZeroIsNamedWhereAStarWouldDivideByIt(Hodge hodge, boolean fusion) {
    Map<String, Field> a = Map.of("a", Field.constant(Mesh.grid(1, 1), PRIMAL1, 1));
    Dec dec = Dec.on(Samples.JVM, CIRCUMCENTRIC.withHodge(hodge).withFusion(fusion));

    StepVerifier.create(dec.evaluate("star(a)", a)).expectNextCount(1).verifyComplete();
    StepVerifier.create(dec.evaluate("star(star(a))", a))
        .verifyErrorSatisfies(
            error ->
                assertThat(error)
                    .isInstanceOf(InvalidMeshException.class)
                    .hasMessageContainingAll("edge 2 (vertices", "barycentric"));
  }

  @Test
  void aSolidHasNoGeometricStar() {
    Dec dec = Dec.on(Samples.JVM, DecOptions.defaults().withHodge(Hodge.GEOMETRIC));

    StepVerifier.create(
            dec.evaluate("star(u)", Map.of("u", Field.constant(Mesh.box(1, 1, 1), PRIMAL0, 1))))
        .verifyErrorMatches(error -> String.valueOf(error.getMessage()).contains("for surfaces"));
  }

  /** Halving the spacing must cut the error to under 0.6, twice. */
  private static void assertConverges(IntToDoubleFunction errorBySide) {
    double[] errors = Arrays.stream(new int[] {8, 16, 32}).mapToDouble(errorBySide).toArray();
    for (int i = 1; i < errors.length; i++) {
      assertThat(errors[i]).as(Arrays.toString(errors)).isLessThan(0.6 * errors[i - 1] + 1e-9);
    }
  }

  /** Of (sin(pi y), 0, 0) on the unit cube, whose flux has no divergence inside, over pi^2. */
  private static double rayleighQuotient(String operator, int side) {
    Mesh mesh = Mesh.box(side, side, side);
    double[] points = mesh.points();
    // Cubes have coinciding circumcentres, so this lattice is sheared a little, with signed
    // volumes.
    for (int i = 0; i < points.length; i += 3) {
      double mean = (points[i] + points[i + 1] + points[i + 2]) / 3;
      for (int axis = 0; axis < 3; axis++) {
        points[i + axis] += (0.5 - mean) / 2;
      }
    }
    Mesh lattice = Mesh.of(3, points, mesh.simplices(3));
    Map<String, Field> a = Map.of("a", oneForm(lattice, (x, y, z) -> sin(Math.PI * y)));
    Field image = evaluate(SIGNED, operator, a);
    double[] centres = lattice.centres(1, Dual.BARYCENTRIC);
    double[] weights = evaluate(SIGNED, "star(a)", a).values();
    for (int e = 0; e < weights.length; e++) {
      for (int axis = 0; axis < 3; axis++) {
        weights[e] *= Math.abs(centres[3 * e + axis] - 0.5) < 0.13 ? 1 : 0;
      }
    }
    double[] values = evaluate("a", a).array();
    return Samples.dot(image.array(), weights) / Samples.dot(values, weights) / (Math.PI * Math.PI);
  }

  private static double laplacianErrorOnShearedGrid(DecOptions options, int side) {
    Mesh grid = Samples.equilateral(side);
    double[] points = grid.points();
    for (int i = 1; i < points.length; i += 3) {
      points[i] *= 0.45;
    }
    Field u = Field.atVertices(Mesh.of(2, points, grid.simplices(2)), (x, y, z) -> sin(x + 2 * y));
    return largestNear(evaluate(options, "laplacian(u) + 5*u", Map.of("u", u)), 0.75, 0.195, 0);
  }
}
