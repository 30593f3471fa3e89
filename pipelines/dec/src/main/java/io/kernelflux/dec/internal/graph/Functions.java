package io.kernelflux.dec.internal.graph;

import static io.kernelflux.dec.internal.graph.Op.Arithmetic.ABS;
import static io.kernelflux.dec.internal.graph.Op.Arithmetic.ATAN2;
import static io.kernelflux.dec.internal.graph.Op.Arithmetic.COS;
import static io.kernelflux.dec.internal.graph.Op.Arithmetic.EXP;
import static io.kernelflux.dec.internal.graph.Op.Arithmetic.LOG;
import static io.kernelflux.dec.internal.graph.Op.Arithmetic.MAX;
import static io.kernelflux.dec.internal.graph.Op.Arithmetic.MIN;
import static io.kernelflux.dec.internal.graph.Op.Arithmetic.POW;
import static io.kernelflux.dec.internal.graph.Op.Arithmetic.SIN;
import static io.kernelflux.dec.internal.graph.Op.Arithmetic.SQRT;
import static io.kernelflux.dec.internal.graph.Op.Arithmetic.TAN;
import static io.kernelflux.dec.internal.graph.Op.Arithmetic.TANH;

import io.kernelflux.dec.internal.graph.Value.Form;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The functions of the expression language, by name. */
final class Functions {
  /** A function of so many arguments. Its body throws {@link Undefined} for types that it lacks. */
  record Definition(int fewest, int most, Function<List<Value>, Value> body) {}

  private static final Map<String, String> SECOND_NAMES =
      Map.of(
          "boundary_adjoint", "boundary",
          "contract", "interior",
          "laplacian_hodge", "laplacian",
          "lie_cartan", "lie",
          "sharp_alt", "sharp");

  private final Map<String, Definition> byName = new LinkedHashMap<>();

  private final Entrywise entrywise;

  Functions(Calculus calculus, Entrywise entrywise, Transfers transfers, Advection advection) {
    this.entrywise = entrywise;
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
    ofFields("poisson", 1, 3, new Poisson(calculus, means)::solve);
    Totals totals = new Totals(calculus, entrywise);
    unary("sum", x -> totals.ofEntries(Op.Reduce.SUM, x));
    byName.put("integral", new Definition(1, 1, x -> totals.integral(x.get(0))));
    unary("norm", totals::norm);
    extreme(MIN, x -> totals.ofEntries(Op.Reduce.MIN, x));
    extreme(MAX, x -> totals.ofEntries(Op.Reduce.MAX, x));
    Stream.of(ABS, SQRT, EXP, LOG, SIN, COS, TAN, TANH).forEach(op -> entryByEntry(op, 1));
    Stream.of(POW, ATAN2).forEach(op -> entryByEntry(op, 2));
  }

  Set<String> names() {
    return byName.keySet();
  }

  @Nullable Definition find(String name) {
    return byName.get(SECOND_NAMES.getOrDefault(name, name));
  }

  private void entryByEntry(Op.Arithmetic op, int arity) {
    String name = nameOf(op);
    byName.put(name, new Definition(arity, arity, x -> entrywise.call(name, op, x)));
  }

  /** Of two arguments it acts entry by entry, and of one it picks among the entries. */
  private void extreme(Op.Arithmetic op, Function<Form, Value> ofEntries) {
    String name = nameOf(op);
    Function<List<Value>, Value> body =
        x -> x.size() == 2 ? entrywise.call(name, op, x) : ofEntries.apply(form(x.get(0)));
    byName.put(name, new Definition(1, 2, body));
  }

  private void unary(String name, Function<Form, Value> body) {
    ofFields(name, 1, 1, x -> body.apply(x.get(0)));
  }

  private void binary(String name, BinaryOperator<Form> body) {
    ofFields(name, 2, 2, x -> body.apply(x.get(0), x.get(1)));
  }

  private void ofFields(String name, int fewest, int most, Function<List<Form>, Value> body) {
    byName.put(
        name,
        new Definition(fewest, most, x -> body.apply(x.stream().map(Functions::form).toList())));
  }

  private static Form form(Value value) {
    Undefined.unless(value instanceof Form);
    return (Form) value;
  }

  private static String nameOf(Op.Arithmetic op) {
    return op.name().toLowerCase(Locale.ROOT);
  }
}
