package io.kernelflux.dec;

import static java.util.stream.Collectors.joining;

import io.kernelflux.dec.internal.graph.Lowering;
import io.kernelflux.dec.internal.graph.Parser;
import io.kernelflux.dec.internal.graph.Parser.Binding;
import io.kernelflux.dec.internal.graph.Value;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An expression of the exterior calculus, over fields that it knows by name. Immutable, and tied to
 * no mesh or device. These two are equal:
 *
 * <pre>{@code
 * Expression.parse("0.05 * laplacian(u) - codiff(wedge(u, a))");
 * number(0.05).times(field("u").laplacian()).minus(field("u").wedge(field("a")).codiff());
 * }</pre>
 *
 * <p>Each method stands for the function of that name in the text, with this expression as its
 * first argument. Degrees and sides are checked by {@link #type}, and by every operation before it
 * launches anything. An expression nests at most 200 deep and has at most 4,096 names, numbers and
 * operators; beyond that, making it is an {@link ExpressionException}.
 */
public final class Expression {
  private final String text;
  private final Set<String> fields = new LinkedHashSet<>();

  private final Binding binding;

  private Expression(String text) {
    this.text = text;
    List<Parser.Term> terms = Parser.parse(text);
    terms.stream()
        .filter(term -> term.kind() == Parser.Kind.FIELD)
        .forEach(term -> fields.add(term.text()));
    binding = Binding.of(terms.get(terms.size() - 1));
  }

  /**
   * Reads an expression.
   *
   * @throws ExpressionException if it breaks the grammar
   */
  public static Expression parse(String text) {
    return new Expression(text);
  }

  /** Whether an expression can name a field so: by letters, digits and _, with no digit first. */
  public static boolean isName(String text) {
    return Parser.NAME.matcher(text).matches();
  }

  /**
   * The field of this name.
   *
   * @throws IllegalArgumentException unless it matches {@code [A-Za-z_][A-Za-z0-9_]*}
   */
  public static Expression field(String name) {
    if (!isName(name)) {
      throw new IllegalArgumentException(
          "A field's name is letters, digits and _, and begins with no digit: \"" + name + "\".");
    }
    return parse(name);
  }

  /** A finite number. */
  public static Expression number(double value) {
    if (!Double.isFinite(value)) {
      throw new IllegalArgumentException("A number must be finite, but is " + value + ".");
    }
    return parse(Double.toString(value));
  }

  /** The number {@code pi}, unless a field has that name. */
  public static Expression pi() {
    return parse("pi");
  }

  /**
   * The names that it reads, in order of first use: those of fields, and {@code pi} or {@code t} if
   * it has them.
   */
  public Set<String> fields() {
    return Collections.unmodifiableSet(fields);
  }

  /**
   * The type of its value on a mesh of this dimension.
   *
   * @throws ExpressionException for an unknown name, a wrong number of arguments, or types that a
   *     function or an operator does not take, or if its value is a number
   */
  public FieldType type(int dimension, Map<String, FieldType> fields) {
    return new Lowering(dimension, DecOptions.defaults(), fields).lower(this).type();
  }

  /**
   * Whether its value is a number, as that of {@code norm(u)} is. It throws as {@link #type} does.
   */
  public boolean isNumber(int dimension, Map<String, FieldType> fields) {
    Value value = new Lowering(dimension, DecOptions.defaults(), fields).value(this);
    return !(value instanceof Value.Form);
  }

  public Expression plus(Expression other) {
    return infix(Binding.SUM, " + ", other, Binding.PRODUCT);
  }

  public Expression plus(double number) {
    return plus(number(number));
  }

  public Expression minus(Expression other) {
    return infix(Binding.SUM, " - ", other, Binding.PRODUCT);
  }

  public Expression minus(double number) {
    return minus(number(number));
  }

  /** The product entry by entry, as with a mask or a coefficient. It is no wedge product. */
  public Expression times(Expression other) {
    return infix(Binding.PRODUCT, " * ", other, Binding.FACTOR);
  }

  public Expression times(double number) {
    return times(number(number));
  }

  public Expression dividedBy(Expression other) {
    return infix(Binding.PRODUCT, " / ", other, Binding.FACTOR);
  }

  public Expression dividedBy(double number) {
    return dividedBy(number(number));
  }

  public Expression negated() {
    return parse("-" + as(Binding.FACTOR));
  }

  public Expression abs() {
    return call("abs");
  }

  public Expression sqrt() {
    return call("sqrt");
  }

  public Expression exp() {
    return call("exp");
  }

  /** The natural logarithm. */
  public Expression log() {
    return call("log");
  }

  public Expression sin() {
    return call("sin");
  }

  public Expression cos() {
    return call("cos");
  }

  public Expression tan() {
    return call("tan");
  }

  public Expression tanh() {
    return call("tanh");
  }

  /** The angle of the point whose y this is. */
  public Expression atan2(Expression x) {
    return call("atan2", x);
  }

  public Expression pow(Expression other) {
    return infix(Binding.BASE, "^", other, Binding.FACTOR);
  }

  public Expression pow(double number) {
    return pow(number(number));
  }

  /** The smaller of the two, entry by entry. */
  public Expression min(Expression other) {
    return call("min", other);
  }

  public Expression min(double number) {
    return min(number(number));
  }

  /** The smallest entry, which is a number. */
  public Expression min() {
    return call("min");
  }

  /** The larger of the two, entry by entry. */
  public Expression max(Expression other) {
    return call("max", other);
  }

  public Expression max(double number) {
    return max(number(number));
  }

  /** The largest entry, which is a number. */
  public Expression max() {
    return call("max");
  }

  /** 1 where this is less than the other, and elsewhere 0. The other comparisons are alike. */
  public Expression lessThan(Expression other) {
    return infix(Binding.SUM, " < ", other, Binding.SUM);
  }

  public Expression lessThan(double number) {
    return lessThan(number(number));
  }

  public Expression atMost(Expression other) {
    return infix(Binding.SUM, " <= ", other, Binding.SUM);
  }

  public Expression atMost(double number) {
    return atMost(number(number));
  }

  public Expression greaterThan(Expression other) {
    return infix(Binding.SUM, " > ", other, Binding.SUM);
  }

  public Expression greaterThan(double number) {
    return greaterThan(number(number));
  }

  public Expression atLeast(Expression other) {
    return infix(Binding.SUM, " >= ", other, Binding.SUM);
  }

  public Expression atLeast(double number) {
    return atLeast(number(number));
  }

  public Expression equalTo(Expression other) {
    return infix(Binding.SUM, " == ", other, Binding.SUM);
  }

  public Expression equalTo(double number) {
    return equalTo(number(number));
  }

  public Expression notEqualTo(Expression other) {
    return infix(Binding.SUM, " != ", other, Binding.SUM);
  }

  public Expression notEqualTo(double number) {
    return notEqualTo(number(number));
  }

  /** The sum of the entries, which is a number. */
  public Expression sum() {
    return call("sum");
  }

  /** The integral of a 0-form or an n-form over the mesh, which is a number. */
  public Expression integral() {
    return call("integral");
  }

  /** The root of the integral of the squared magnitude, which is a number. */
  public Expression norm() {
    return call("norm");
  }

  /** The exterior derivative. */
  public Expression d() {
    return call("d");
  }

  /** The boundary of this form read as a chain: the transpose of d, on either side. */
  public Expression boundary() {
    return call("boundary");
  }

  /** A second name of {@link #boundary}. */
  public Expression boundaryAdjoint() {
    return call("boundary_adjoint");
  }

  /** The Hodge star, from a k-form to an (n - k)-form of the other side. */
  public Expression star() {
    return call("star");
  }

  /** {@code star(d(star(x)))}, with no further sign. */
  public Expression codiff() {
    return call("codiff");
  }

  /**
   * The Laplacian, negative semidefinite in every degree: div grad, or grad div minus curl curl.
   */
  public Expression laplacian() {
    return call("laplacian");
  }

  /** A second name of {@link #laplacian}. */
  public Expression laplacianHodge() {
    return call("laplacian_hodge");
  }

  public Expression wedge(Expression other) {
    return call("wedge", other);
  }

  /** The contraction of a form with this velocity. */
  public Expression interior(Expression form) {
    return call("interior", form);
  }

  /** A second name of {@link #interior}. */
  public Expression contract(Expression form) {
    return call("contract", form);
  }

  /** The Lie derivative of a form along this velocity. */
  public Expression lie(Expression form) {
    return call("lie", form);
  }

  /** A second name of {@link #lie}. */
  public Expression lieCartan(Expression form) {
    return call("lie_cartan", form);
  }

  /** The primal 1-form of a vector field. */
  public Expression flat() {
    return call("flat");
  }

  /**
   * The vector field of a 1-form or of a solid's 2-form, exact for constant fields on a flat mesh.
   */
  public Expression sharp() {
    return call("sharp");
  }

  /** A second name of {@link #sharp}. */
  public Expression sharpAlt() {
    return call("sharp_alt");
  }

  /** Like {@link #sharp} of a primal form, with a vector in each cell. */
  public Expression sharpCell() {
    return call("sharp_cell");
  }

  /** The mean of a primal 0-form on each edge. */
  public Expression avg() {
    return call("avg");
  }

  public Expression toPrimal() {
    return call("toprimal");
  }

  public Expression toDual() {
    return call("todual");
  }

  /** The mean of a 0-form or an n-form, by volume, on each connected piece of the mesh. */
  public Expression mean() {
    return call("mean");
  }

  /**
   * The primal 0-form of mean 0 whose Laplacian is this one. There is none unless this one has mean
   * 0 too, so a mean above 1% of the mean magnitude is a {@link SolverException}.
   */
  public Expression poisson() {
    return call("poisson");
  }

  /** The primal 0-form that is 0 where {@code fixed} is not, and elsewhere has this Laplacian. */
  public Expression poisson(Expression fixed) {
    return call("poisson", fixed);
  }

  /** Like {@link #poisson(Expression)}, with these values at the fixed vertices. */
  public Expression poisson(Expression fixed, Expression values) {
    return call("poisson", fixed, values);
  }

  /** Expressions are equal if their texts are. */
  @Override
  public boolean equals(Object other) {
    return other instanceof Expression expression && text.equals(expression.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  /** Its text, which {@link #parse} reads and to which errors' positions refer. */
  @Override
  public String toString() {
    return text;
  }

  private Expression infix(Binding left, String operator, Expression other, Binding right) {
    return parse(as(left) + operator + other.as(right));
  }

  /** Its text, in brackets if it binds less tightly than is needed. */
  private String as(Binding needed) {
    return binding.compareTo(needed) >= 0 ? text : "(" + text + ")";
  }

  private Expression call(String function, Expression... others) {
    return parse(
        function
            + "("
            + text
            + Arrays.stream(others).map(other -> ", " + other).collect(joining())
            + ")");
  }
}
