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

  private final Map<String, Definition> byName = new LinkedHashMap<>();

  Functions(Calculus calculus) {
    Transfers transfers = new Transfers(calculus);
    Wedges wedges = new Wedges(calculus, transfers);
    Transport transport = new Transport(calculus, transfers, wedges);
    unary("d", calculus::d);
    unary("boundary", calculus::boundary);
    unary("boundary_adjoint", calculus::boundaryAdjoint);
    unary("star", calculus::star);
    unary("codiff", calculus::codiff);
    unary("laplacian", calculus::laplacian);
    unary("laplacian_hodge", calculus::laplacianHodge);
    binary("wedge", wedges::wedge);
    binary("interior", transport::interior);
    binary("contract", transport::contract);
    binary("lie", transport::lie);
    binary("lie_cartan", transport::lieCartan);
    unary("flat", transfers::flat);
    unary("sharp", transfers::sharp);
    unary("sharp_alt", transfers::sharpAlt);
    unary("sharp_cell", transfers::sharpCell);
    unary("avg", transfers::avg);
    unary("toprimal", transfers::toPrimal);
    unary("todual", transfers::toDual);
    byName.put("poisson", new Definition(1, 3, new Poisson(calculus)::solve));
    entrywise("abs", Op.Arithmetic.ABS, calculus);
    entrywise("sqrt", Op.Arithmetic.SQRT, calculus);
    entrywise("exp", Op.Arithmetic.EXP, calculus);
  }

  Set<String> names() {
    return byName.keySet();
  }

  @Nullable Definition find(String name) {
    return byName.get(name);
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
