package io.kernelflux.dec;

import static io.kernelflux.dec.Samples.distance;
import static io.kernelflux.dec.Samples.dot;
import static io.kernelflux.dec.Samples.evaluate;
import static io.kernelflux.dec.Samples.largest;
import static io.kernelflux.dec.Samples.random;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.ShrinkingMode;
import net.jqwik.api.constraints.IntRange;

@PropertyDefaults(tries = 20, shrinking = ShrinkingMode.OFF)
class OperatorPropertiesTest {
  /** Each keeps values tame, so that a tolerance means something. */
  private static final List<String> FORMS =
      List.of(
          "d(#)",
          "d(#)",
          "star(#)",
          "star(#)",
          "boundary(#)",
          "codiff(#)",
          "laplacian(#)",
          "wedge(#, #)",
          "wedge(#, #)",
          "interior(#, #)",
          "lie(#, #)",
          "flat(#)",
          "sharp(#)",
          "mean(#)",
          "sharp_cell(#)",
          "avg(#)",
          "toprimal(#)",
          "todual(#)",
          "(# + #)",
          "(0.3*# - #)",
          "(# - 2*# + #/4)",
          "(# * #)",
          "-#",
          "(# / (2 + abs(#)))",
          "sqrt(1 + abs(#))",
          "(1 - #)",
          "(d(#) - 3*d(#))",
          "(laplacian(#) + codiff(#))",
          "codiff(# * d(#))");

  @Property(seed = "1")
  void theDerivativeOfADerivativeIsZero(
      @ForAll @IntRange(min = 2, max = 3) int n, @ForAll boolean fusion, @ForAll long seed) {
    Random random = new Random(seed);
    Mesh mesh = Samples.irregular(n, random);
    DecOptions options = DecOptions.defaults().withFusion(fusion);

    for (int k = 0; k <= n - 2; k++) {
      for (FieldType type : List.of(FieldType.primal(k), FieldType.dual(k))) {
        Map<String, Field> x = Map.of("x", random(mesh, type, random));
        assertThat(largest(evaluate(options, "d(x)", x))).isGreaterThan(0.01);
        assertThat(largest(evaluate(options, "d(d(x))", x))).isLessThan(1e-14);
      }
    }
  }

  /** The integral of dx over a chain is that of x over the chain's boundary. */
  @Property(seed = "2")
  void stokesHoldsOnEveryChain(
      @ForAll @IntRange(min = 1, max = 3) int n, @ForAll boolean primal, @ForAll long seed) {
    Random random = new Random(seed);
    Mesh mesh = Samples.irregular(n, random);

    for (int k = 0; k < n; k++) {
      Field x = random(mesh, primal ? FieldType.primal(k) : FieldType.dual(k), random);
      Field derivative = evaluate("d(x)", Map.of("x", x));
      Field chain = random(mesh, derivative.type(), random);
      Field edge = evaluate("boundary(c)", Map.of("c", chain));

      assertThat(dot(derivative.array(), chain.array()))
          .isCloseTo(dot(x.array(), edge.array()), within(1e-12));
    }
  }

  @Property(seed = "3")
  void theBoundaryOfAllCellsIsTheBoundaryOfTheMesh(
      @ForAll @IntRange(min = 1, max = 3) int n, @ForAll long seed) {
    Mesh mesh = Samples.irregular(n, new Random(seed));
    Field cells = Field.constant(mesh, FieldType.primal(n), 1);

    assertThat(evaluate("abs(boundary(c))", Map.of("c", cells)))
        .isEqualTo(Field.onBoundary(mesh, FieldType.primal(n - 1)));
  }

  @Property(seed = "4")
  void theWedgeIsGradedSymmetric(
      @ForAll @IntRange(min = 1, max = 3) int n, @ForAll Dual dual, @ForAll long seed) {
    Random random = new Random(seed);
    Mesh mesh = Samples.irregular(n, random);
    DecOptions options = DecOptions.defaults().withDual(dual);

    for (int k = 0; k <= n; k++) {
      for (int l = k; k + l <= n; l++) {
        Field x = random(mesh, FieldType.primal(k), random);
        Map<String, Field> xy = Map.of("x", x, "y", random(mesh, FieldType.primal(l), random));
        Field product = evaluate(options, "wedge(x, y)", xy);
        Field swapped = evaluate(options, (k * l % 2 == 0 ? "" : "-") + "wedge(y, x)", xy);
        assertThat(distance(product, swapped)).isLessThan(1e-13 * largest(product));
      }
    }
  }

  @Property(seed = "5", tries = 100)
  void fusedEqualsUnfused(@ForAll long seed) {
    Random random = new Random(seed);
    assertFusedEqualsUnfused(
        Samples.irregular(new int[] {1, 2, 2, 2, 3}[random.nextInt(5)], random), random);
  }

  /** Rows are unrolled only on larger meshes, where other chains fold too. */
  @Property(seed = "6", tries = 25)
  void fusedEqualsUnfusedOnLargerMeshes(@ForAll long seed) {
    Random random = new Random(seed);
    Mesh regular =
        random.nextInt(4) > 0 ? Mesh.grid(33, 32, 33, 32) : Mesh.box(10, 10, 8, 10, 10, 8);
    assertFusedEqualsUnfused(Samples.scrambled(regular, random), random);
  }

  private static void assertFusedEqualsUnfused(Mesh mesh, Random random) {
    int n = mesh.dimension();
    Map<String, Field> fields = new HashMap<>();
    Arrays.stream(FieldType.values())
        .filter(type -> type.degree() <= n)
        .forEach(type -> fields.put(type.toString(), random(mesh, type, random)));
    String expression = wellTyped(n, Fields.mapValues(fields, Field::type), random);
    DecOptions options =
        DecOptions.defaults()
            .withDual(random.nextInt(4) == 0 ? Dual.CIRCUMCENTRIC : Dual.BARYCENTRIC)
            .withHodge(n == 2 && random.nextBoolean() ? Hodge.GEOMETRIC : Hodge.DIAGONAL);

    options = random.nextBoolean() ? options : DecOptions.defaults();
    Field fused = evaluate(options, expression, fields);
    Field unfused = evaluate(options.withFusion(false), expression, fields);

    assertThat(distance(fused, unfused))
        .as(expression)
        .isNotNaN()
        .isLessThan(1e-7 * Math.max(1, largest(unfused)));
  }

  /** Grows a pool of expressions from each other, so that parts recur, and returns the longest. */
  private static String wellTyped(int n, Map<String, FieldType> types, Random random) {
    List<String> pool = new ArrayList<>(types.keySet().stream().sorted().toList());
    String longest = "";
    for (int added = 0; added < 14; ) {
      String text = FORMS.get(random.nextInt(FORMS.size()));
      while (text.contains("#")) {
        int recent = Math.max(random.nextInt(pool.size()), random.nextInt(pool.size()));
        text = text.replaceFirst("#", pool.get(recent));
      }
      if (isWellTyped(text, n, types)) {
        pool.add(text);
        added++;
        longest = text.length() > longest.length() ? text : longest;
      }
    }
    return longest;
  }

  private static boolean isWellTyped(String text, int n, Map<String, FieldType> types) {
    try {
      FieldType unused = Expression.parse(text).type(n, types);
      return true;
    } catch (ExpressionException e) {
      return false;
    }
  }
}
