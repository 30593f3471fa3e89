package io.kernelflux.dec.internal.graph;

import io.kernelflux.dec.internal.graph.Value.Form;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The functions of the expression language, by name. */
final class Functions {
  /** A function of so many fields. Its body throws {@link Undefined} for other types. */
  record Definition(int fewest, int most, Function<List<Form>, Form> body) {}

  private static final Map<String, String> SECOND_NAMES =
      Map.of(
          "boundary_adjoint", "boundary",
          "contract", "interior",
          "laplacian_hodge", "laplacian",
          "lie_cartan", "lie",
          "sharp_alt", "sharp");

  private final Map<String, Definition> byName = new LinkedHashMap<>();

  Functions(Calculus calculus, Transfers transfers, Advection advection) {
    Wedges wedges = new Wedges(calculus, transfers);
    Transport transport = new Transport(calculus, transfers, wedges, advection);
    Means means = new Means(calculus, transfers);
    unary("d", calculus::d);
    unary("boundary", calculus::boundary);
    unary("star", calculus::star);
    unary("codiff", calculus::codiff);
    unary("laplacian", calculus::laplacian);
    binary("wedge", wedges::wedge);
    binary("interior", transport::interior);
    binary("lie", transport::lie);
    unary("flat", transfers::flat);
    unary("sharp", transfers::sharp);
    unary("sharp_cell", transfers::sharpCell);
    unary("avg", transfers::avg);
    unary("toprimal", transfers::toPrimal);
    unary("todual", transfers::toDual);
    unary("mean", means::mean);
    byName.put("poisson", new Definition(1, 3, new Poisson(calculus, means)::solve));
    entrywise("abs", Op.Arithmetic.ABS, calculus);
    entrywise("sqrt", Op.Arithmetic.SQRT, calculus);
    entrywise("exp", Op.Arithmetic.EXP, calculus);
  }

  Set<String> names() {
    return byName.keySet();
  }

  @Nullable Definition find(String name) {
    return byName.get(SECOND_NAMES.getOrDefault(name, name));
  }

  /** The function of a plain number. */
  static double ofNumber(String name, double x) {
    return switch (name) {
      case "abs" -> Math.abs(x);
      case "sqrt" -> Math.sqrt(x);
      case "exp" -> Math.exp(x);
      default -> throw new Undefined();
    };
  }

  private void entrywise(String name, Op.Arithmetic op, Calculus calculus) {
    unary(name, x -> calculus.result(x.type(), calculus.graph.compute(op, x.node())));
  }

  private void unary(String name, UnaryOperator<Form> body) {
    byName.put(name, new Definition(1, 1, x -> body.apply(x.get(0))));
  }

  private void binary(String name, BinaryOperator<Form> body) {
    byName.put(name, new Definition(2, 2, x -> body.apply(x.get(0), x.get(1))));
  }
}
