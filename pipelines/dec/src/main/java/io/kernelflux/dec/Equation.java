package io.kernelflux.dec;

import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An equation that is linear in one unknown field, with its conditions, for {@link Dec#solve}.
 * Immutable.
 *
 * <pre>{@code
 * Equation heat = Equation.of(mesh, "u", FieldType.PRIMAL0, "codiff(k*d(u)) = 0")
 *     .withFlux(mesh.region("chip"), "5e4")
 *     .withFlux(mesh.region("fins"), "25*(20 - u)");
 * }</pre>
 *
 * <p>Where no condition is given, the operators' own hold: nothing flows through the boundary of a
 * primal 0-form, and a dual 0-form is 0 there.
 */
public final class Equation {
  /** An "=" that is no part of a comparison. */
  private static final Pattern EQUALS = Pattern.compile("(?<![=<>!])=(?!=)");

  /** Holds the unknown at some values where a mask is not 0. */
  record Fixed(String name, Field mask, Expression values) {}

  /** What enters through each unit of some facets' area. */
  record Flux(Region facets, Expression inward) {}

  private final Mesh mesh;
  private final String unknown;
  private final FieldType type;

  /** The dimension of the simplices that have its values. */
  private final int carrier;

  private final String text;
  private final int equalsAt;
  private final List<Fixed> fixed;
  private final List<Flux> fluxes;

  private Equation(
      Mesh mesh,
      String unknown,
      FieldType type,
      String text,
      List<Fixed> fixed,
      List<Flux> fluxes) {
    this.mesh = mesh;
    this.unknown = unknown;
    this.type = type;
    this.carrier = type.simplexDimension(mesh.dimension());
    this.text = text;
    this.equalsAt = equalsIn(text);
    this.fixed = fixed;
    this.fluxes = fluxes;
  }

  /**
   * Reads an equation, {@code left = right}. The unknown may stand on both sides, and one side may
   * be a number.
   *
   * @throws ExpressionException if it breaks the grammar or lacks the unknown
   */
  public static Equation of(Mesh mesh, String unknown, FieldType type, String text) {
    Equation equation = new Equation(mesh, unknown, type, text, List.of(), List.of());
    if (equation.sides(Expression::fields).stream().noneMatch(names -> names.contains(unknown))) {
      throw equation.fault("the unknown " + unknown + " is on neither side.");
    }
    return equation;
  }

  /** Holds the unknown at 0 in a region. */
  public Equation withFixed(Region region) {
    return withFixed(region, "0");
  }

  /** Holds the unknown at a number in a region. */
  public Equation withFixed(Region region, double value) {
    return withFixed(region, Expression.number(value).toString());
  }

  /**
   * Holds the unknown in a region, at a number or at the values of an expression of its type. Where
   * regions overlap, the later one decides.
   */
  public Equation withFixed(Region region, String values) {
    return withFixed(region.name(), region.mask(type), values);
  }

  /** Holds the unknown at 0 where a mask of its type is not 0. */
  public Equation withFixed(Field mask) {
    return withFixed(mask, "0");
  }

  /** Like {@link #withFixed(Region, String)}, where a mask of the unknown's type is not 0. */
  public Equation withFixed(Field mask, String values) {
    return withFixed("mask", mask, values);
  }

  /** The same, with a name for it in {@link Solution#inflows}. */
  public Equation withFixed(String name, Field mask, String values) {
    requireOwn(mask.mesh());
    if (mask.type().isVector() != type.isVector()
        || mask.type().simplexDimension(mesh.dimension()) != carrier) {
      throw new IllegalArgumentException(
          "The mask is %s, but %s is %s.".formatted(mask.type(), unknown, type));
    }
    boolean isEmpty = Arrays.stream(mask.array()).allMatch(entry -> entry == 0);
    if (isEmpty && carrier == mesh.dimension() && !values.strip().matches("0(\\.0)?")) {
      throw new IllegalArgumentException(
          ("%s has its values in cells, of which %s has none. It is 0 on the boundary, and for other"
                  + " values there it must be primal0.")
              .formatted(unknown, name));
    }
    return with(new Fixed(name, mask, Expression.parse(values)));
  }

  /**
   * Lets a flux into a primal 0-form through the facets of a region. It is a number or a primal
   * 0-form, for each unit of area, and may be linear in the unknown, as in {@code h*(20 - u)}.
   *
   * <p>It is the flux of the equation's own diffusion, on whichever side that stands: with {@code
   * k*laplacian(u)} or {@code codiff(k*d(u))}, k times the derivative along the outward normal.
   * Fluxes through one facet add up, and a fixed value overrides them.
   *
   * @param region of facets. Of a region of cells, the facets in the mesh's boundary are taken
   */
  public Equation withFlux(Region region, String inward) {
    requireOwn(region.mesh());
    if (type != FieldType.PRIMAL0) {
      throw new IllegalArgumentException(
          "Only a primal0 unknown takes a flux, but %s is %s.".formatted(unknown, type));
    }
    Flux flux = new Flux(Conditions.facetsOf(region), Expression.parse(inward));
    return new Equation(mesh, unknown, type, text, fixed, plus(fluxes, flux));
  }

  /** The same for a number. For a total, such as a power, divide that by {@link Region#measure}. */
  public Equation withFlux(Region region, double inward) {
    return withFlux(region, Expression.number(inward).toString());
  }

  public Mesh mesh() {
    return mesh;
  }

  /** The name of the unknown. */
  public String unknown() {
    return unknown;
  }

  /** The type of the unknown. */
  public FieldType type() {
    return type;
  }

  /** Its two sides, and then the expressions of its conditions. */
  public List<Expression> expressions() {
    return Stream.of(
            sides(side -> side).stream(),
            fixed.stream().map(Fixed::values),
            fluxes.stream().map(Flux::inward))
        .flatMap(each -> each)
        .toList();
  }

  /** Its text, to which errors' positions refer. */
  @Override
  public String toString() {
    return text;
  }

  List<Fixed> fixed() {
    return fixed;
  }

  List<Flux> fluxes() {
    return fluxes;
  }

  /** Uses the left side and the right. An error in either is shown in the whole text. */
  <T> List<T> sides(Function<Expression, T> use) {
    return List.of(side(0, equalsAt, use), side(equalsAt + 1, text.length(), use));
  }

  /** An error of the whole equation. */
  ExpressionException fault(String reason) {
    return new ExpressionException(reason, text, equalsAt);
  }

  private <T> T side(int from, int to, Function<Expression, T> use) {
    try {
      return use.apply(Expression.parse(text.substring(from, to)));
    } catch (ExpressionException wrong) {
      throw wrong.within(text, from);
    }
  }

  private static int equalsIn(String text) {
    int[] places = EQUALS.matcher(text).results().mapToInt(MatchResult::start).toArray();
    if (places.length != 1) {
      throw new ExpressionException(
          "an equation has one \"=\", as in laplacian(u) = f.",
          text,
          places.length == 0 ? text.length() : places[1]);
    }
    return places[0];
  }

  private Equation with(Fixed condition) {
    if (condition.values().fields().contains(unknown)) {
      throw new IllegalArgumentException(
          "The fixed values of " + unknown + " cannot depend on it.");
    }
    return new Equation(mesh, unknown, type, text, plus(fixed, condition), fluxes);
  }

  private void requireOwn(Mesh other) {
    if (!other.equals(mesh)) {
      throw new IllegalArgumentException("A condition must share the equation's Mesh object.");
    }
  }

  private static <T> List<T> plus(List<T> list, T more) {
    return Stream.concat(list.stream(), Stream.of(more)).toList();
  }
}
