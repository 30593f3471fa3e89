package io.kernelflux.dec;

import static io.kernelflux.dec.Expression.field;
import static io.kernelflux.dec.Expression.number;
import static io.kernelflux.dec.FieldType.DUAL1;
import static io.kernelflux.dec.FieldType.DUAL2;
import static io.kernelflux.dec.FieldType.PRIMAL0;
import static io.kernelflux.dec.FieldType.PRIMAL1;
import static io.kernelflux.dec.FieldType.PRIMAL_VECTOR;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ExpressionTest {
  private static final Map<String, FieldType> TYPES =
      Map.of("u", PRIMAL0, "a", PRIMAL1, "g", DUAL1, "q", DUAL2, "X", PRIMAL_VECTOR, "d", PRIMAL0);

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          2 | 0.05*laplacian(u) - codiff(wedge(u,a))  | primal0
          2 | d(star(wedge(star(q), a)))              | dual2
          3 | star(a)                                 | dual2
          1 | star(a)                                 | dual0
          2 | sharp(g)                                | dualvector
          2 | d(d)                                    | primal1
          2 | sqrt(2) * X / .5 - -1.e-1               | primalvector
          2 | poisson(u, u, u)                        | primal0
          """)
  void infersTypes(int dimension, String text, String type) {
    assertThat(Expression.parse(text).type(dimension, TYPES)).isEqualTo(FieldType.parse(type));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ''               | 0 | expected a number, a name or "(", but found the end
          u +              | 3 | found the end
          (u               | 2 | expected an operator or ")"
          2u               | 1 | expected an operator or the end, but found "u"
          u = 2            | 2 | found "="
          0 < u <= 1       | 6 | comparisons do not chain
          max(u, a)        | 0 | max acts entry by entry on fields of one type, but has primal0 and primal1.
          integral(a)      | 0 | There it takes primal0, primal2, dual0, dual2.
          u + log(0)       | 4 | numbers must be finite
          norm(u)          | 0 | a plain number
          u − u            | 2 | U+2212
          d()              | 2 | found ")"
          u + w            | 4 | no field "w". The fields are [X, a, d, g, q, u]
          grad(u)          | 0 | no function "grad"
          wedge(u)         | 0 | wedge takes 2 arguments, but has 1
          u * a            | 2 | has primal0 and primal1. Did you mean wedge?
          a + g            | 2 | has primal1 and dual1
          1 + d(q)         | 4 | d is not defined for dual2 on a mesh of dimension 2. There it takes primal0, primal1, dual0, dual1.
          codiff(u)        | 0 | codiff is not defined for primal0
          wedge(g, g)      | 0 | not defined for (dual1, dual1)
          wedge(u, 2)      | 0 | not defined for (primal0, a number)
          interior(a, u)   | 0 | There it takes (primal1, primal1), (primal1, primal2), (primal1, dual1), (primal1, dual2), (dual1, primal1),
          lie(g, X)        | 0 | not defined for (dual1, primalvector)
          mean(a)          | 0 | There it takes primal0, primal2, dual0, dual2.
          laplacian(X)     | 0 | not defined for primalvector
          sharp_cell(g)    | 0 | There it takes primal1.
          u * 1e999        | 4 | numbers must be finite
          2 * 3            | 0 | a plain number
          """)
  void saysWhatIsWrongAndWhere(String text, int position, String reason) {
    assertThatThrownBy(() -> Expression.parse(text).type(2, TYPES))
        .isInstanceOfSatisfying(
            ExpressionException.class, error -> assertThat(error.position()).isEqualTo(position))
        .hasMessageContaining(reason)
        .hasMessageEndingWith("\n  " + " ".repeat(position) + "^");
  }

  @ParameterizedTest
  @ValueSource(strings = {"(", "-", "abs(", "u+", "u^"})
  void refusesWhatIsTooDeepOrTooLongInAShortMessage(String unit) {
    String text = unit.repeat(10_000) + "u" + (unit.endsWith("(") ? ")" : "").repeat(10_000);

    assertThatThrownBy(() -> Expression.parse(text))
        .isInstanceOf(ExpressionException.class)
        .message()
        .contains("Evaluate it in parts")
        .hasSizeLessThan(400);
  }

  @Test
  void theBuilderHasTheSameLimits() {
    assertThatThrownBy(
            () -> {
              for (Expression sum = field("u"); ; ) {
                sum = sum.plus(sum);
              }
            })
        .isInstanceOf(ExpressionException.class);
  }

  @Test
  void ignoresEveryKindOfWhiteSpace() {
    assertThat(Expression.parse("\uFEFF d (\tu\r\n)\u00A0+ a").type(2, TYPES)).isEqualTo(PRIMAL1);
  }

  @Test
  void theBuilderBracketsOnlyWhereItMust() {
    Expression u = field("u");

    assertThat(u.minus(u.minus(1)).times(u.dividedBy(-2)).negated().plus(u.times(u).plus(3)))
        .hasToString("-((u - (u - 1.0)) * (u / -2.0)) + (u * u + 3.0)");
    assertThat(u.negated().pow(u.pow(-2)).pow(2).negated().lessThan(u.plus(1)).plus(u.atMost(0)))
        .hasToString("(-((-u)^u^-2.0)^2.0 < u + 1.0) + (u <= 0.0)");
    assertThat(number(0.05).times(u.laplacian()).minus(u.wedge(field("a")).codiff()))
        .isEqualTo(Expression.parse("0.05 * laplacian(u) - codiff(wedge(u, a))"));
  }

  @Test
  void everyMethodOfTheBuilderNamesAFunction() {
    Expression u = field("u");
    Expression a = field("a");
    Expression q = field("q");
    List<Expression> scalars =
        List.of(
            u.abs().sqrt().exp().laplacianHodge().toDual().toPrimal(),
            u.log().sin().cos().tan().tanh().atan2(Expression.pi()).min(0).max(1),
            u.greaterThan(u.min().plus(u.max())).atLeast(1).equalTo(1).notEqualTo(0),
            u.times(a.sum()).times(q.integral()).times(a.norm()),
            u.d().sharp().flat().sharpAlt().flat().boundary(),
            u.avg().boundaryAdjoint().poisson().poisson(u).poisson(u, u),
            a.lie(a.lieCartan(a.interior(q).plus(a.contract(q)))).d().star());

    assertThat(scalars).allMatch(each -> each.type(2, TYPES) == PRIMAL0);
    assertThat(a.sharpCell().type(1, TYPES)).isEqualTo(FieldType.DUAL_VECTOR);
  }

  @Test
  void aNameCannotSmuggleInAnExpression() {
    assertThatIllegalArgumentException().isThrownBy(() -> field("u) + d(u"));
  }
}
