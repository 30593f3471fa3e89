package io.kernelflux.dec;

import static io.kernelflux.dec.FieldType.PRIMAL0;
import static io.kernelflux.dec.FieldType.PRIMAL1;
import static io.kernelflux.dec.Samples.JVM;
import static io.kernelflux.dec.Samples.await;
import static io.kernelflux.dec.Samples.evaluate;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.test.StepVerifier;

/** The functions that act entry by entry, and those that make one number of a field. */
class ArithmeticTest {
  private static final Mesh LINE = Mesh.line(1, 1);

  /** Each holds for plain numbers, which the compiler works out, and for fields. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          -#^2 + 3^#^3 + #**-1 + pow(#, 0.5)^2 + (-#)^3                      | 6551.5
          sin(pi/#) + cos(#*pi) + tan(pi/#^2) + atan2(#, -#)/pi              | 3.75
          log(exp(#)) + tanh(log(#)) + min(#, 1) + max(-3, #)                | 5.6
          (# < 2) + 2*(# <= 2) + 4*(# > 1) + 8*(# >= 3) + 16*(# == 2) + 32*(# != 2) + 64*(1 < # - 0.5) | 86
          """)
  void functionsHaveTheirValues(String formula, double expected) {
    Map<String, Field> two = Map.of("u", Field.constant(LINE, PRIMAL0, 2));

    assertThat(number(formula.replace("#", "2"), two)).isCloseTo(expected, within(1e-11));
    assertThat(evaluate(formula.replace("#", "u"), two).get(1)).isCloseTo(expected, within(1e-11));
  }

  @Test
  void aFieldHidesABuiltInName() {
    Field three = Field.constant(LINE, PRIMAL0, 3);

    assertThat(number("sum(pi * sum * t)", Map.of("pi", three, "sum", three, "t", three)))
        .isEqualTo(54);
    assertThat(number("pi", Map.of("u", three))).isEqualTo(Math.PI);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 8, 26, 1500})
  void everyEntryCountsOnce(int edges) {
    Field u = Samples.random(Mesh.line(edges, 1), PRIMAL1, new Random(edges));
    DoubleSummaryStatistics all = Arrays.stream(u.values()).summaryStatistics();

    assertThat(evaluate("(u - min(u)) * max(u - 2) + sum(u)", Map.of("u", u)).get(0))
        .isCloseTo((u.get(0) - all.getMin()) * (all.getMax() - 2) + all.getSum(), within(1e-12));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3})
  void constantFieldsHaveExactNormsAndIntegrals(int n) {
    Mesh mesh = Irregular.MOVED.mesh(n, 3);
    for (FieldType type : FieldType.values()) {
      if (type.degree() <= n) {
        Field x =
            type.isVector()
                ? Field.constant(mesh, type, -Math.sqrt(3))
                : Exact.form(mesh, type, (a, b, c) -> -3);
        boolean integrates = !type.isVector() && type.degree() % n == 0;
        assertThat(number(integrates ? "norm(x) + integral(x)" : "norm(x) - 3", Map.of("x", x)))
            .as("%s", type)
            .isCloseTo(0, within(1e-11));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"DOUBLE, 1e300", "DOUBLE, 1e-300", "DOUBLE, 0", "SINGLE, 1e35", "SINGLE, 1e-35"})
  void aNormHasTheWholeRange(Precision precision, double size) {
    Dec dec = Dec.on(JVM, DecOptions.defaults().withPrecision(precision));
    Field u = Field.constant(Mesh.line(20, 4), PRIMAL0, size);

    assertThat(await(dec.evaluateNumber("norm(u)", Map.of("u", u))))
        .isCloseTo(2 * size, within(1e-6 * size));
  }

  @Test
  void aNumberAndAFieldAreNotTakenForEachOther() {
    Map<String, Field> fields = Map.of("u", Field.constant(LINE, PRIMAL0, 1));

    StepVerifier.create(Dec.on(JVM).evaluate("sum(u)", fields))
        .verifyError(ExpressionException.class);
    StepVerifier.create(Dec.on(JVM).evaluateNumber("u", fields))
        .verifyError(ExpressionException.class);
  }

  @Test
  void aRateMayHoldAnIntegral() {
    Field ramp = Field.atVertices(Irregular.MOVED.mesh(2, 4), (x, y, z) -> x);
    Simulation logistic =
        Simulation.of(Map.of("u", ramp), 0.05, 20).withRate("u", "u * (integral(1) - integral(u))");

    assertThat(number("integral(u)", Samples.last(logistic).fields()))
        .isCloseTo(1 / (1 + Math.exp(-1)), within(1e-7));
  }

  private static double number(String expression, Map<String, Field> fields) {
    return await(Dec.on(JVM).evaluateNumber(expression, fields));
  }
}
