package io.kernelflux.dec;

import io.kernelflux.Device;
import io.kernelflux.dec.internal.compile.Target;
import io.kernelflux.dec.internal.graph.Lowering;
import io.kernelflux.dec.internal.graph.Split;
import io.kernelflux.dec.internal.graph.Value;
import io.kernelflux.dec.internal.graph.Value.Form;
import io.kernelflux.dec.internal.linear.Block;
import io.kernelflux.dec.internal.linear.Pencil;
import io.kernelflux.dec.internal.linear.WeakForm;
import io.kernelflux.dec.internal.run.Assembler;
import io.kernelflux.dec.internal.run.ModeSearch;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import reactor.core.publisher.Mono;

/**
 * An expression that is linear and symmetric in one unknown field, and how many of its modes {@link
 * Dec#eigen} is to find. Immutable.
 *
 * <pre>{@code
 * Eigenproblem cavity = Eigenproblem.of(mesh, "e", FieldType.PRIMAL1, "codiff(d(e))", 5)
 *     .withFixed(Region.boundary(mesh));
 * }</pre>
 */
public final class Eigenproblem {
  /** The most modes of one search, whose dense steps take time as the cube of their number. */
  public static final int MAX_COUNT = 1000;

  private final String unknown;
  private final Expression expression;
  private final int count;

  /** Not 0 where the unknown is held. It also tells the unknown's mesh and type. */
  private final Field fixed;

  private Eigenproblem(String unknown, Expression expression, int count, Field fixed) {
    this.unknown = unknown;
    this.expression = expression;
    this.count = count;
    this.fixed = fixed;
  }

  /**
   * Asks for the modes of the {@code count} eigenvalues nearest to 0.
   *
   * @throws ExpressionException if the expression breaks the grammar or lacks the unknown
   * @throws IllegalArgumentException unless the count is from 1 to {@link #MAX_COUNT}
   */
  public static Eigenproblem of(
      Mesh mesh, String unknown, FieldType type, String expression, int count) {
    if (count < 1 || count > MAX_COUNT) {
      throw new IllegalArgumentException(
          "The count of modes must be from 1 to %d, but is %d.".formatted(MAX_COUNT, count));
    }
    Eigenproblem problem =
        new Eigenproblem(
            unknown, Expression.parse(expression), count, Field.constant(mesh, type, 0));
    if (!problem.expression.fields().contains(unknown)) {
      throw problem.fault("it does not have the unknown " + unknown + ".");
    }
    return problem;
  }

  /** Also holds the unknown at 0 in a region. */
  public Eigenproblem withFixed(Region region) {
    return withFixed(region.mask(fixed.type()));
  }

  /** Also holds the unknown at 0 where a mask of its mesh and type is not 0. */
  public Eigenproblem withFixed(Field mask) {
    if (!mask.mesh().equals(fixed.mesh()) || mask.type() != fixed.type()) {
      throw new IllegalArgumentException(
          "The mask of %s must be a %s field of its mesh, but is %s."
              .formatted(
                  unknown, fixed.type(), mask.type() == fixed.type() ? "on another" : mask.type()));
    }
    double[] either = new double[mask.length()];
    Arrays.setAll(either, i -> mask.get(i) != 0 ? 1 : fixed.get(i));
    return new Eigenproblem(
        unknown, expression, count, new Field(fixed.mesh(), fixed.type(), either));
  }

  public Expression expression() {
    return expression;
  }

  Mono<List<Mode>> solve(
      Device device,
      DecOptions options,
      Map<String, Field> fields,
      Consumer<? super Mode.Progress> observer) {
    Mesh mesh = fixed.mesh();
    Target target = Target.of(device.info(), options.precision());
    return Assembler.onWorker(() -> new Assembler(device, Plans.of(mesh).tables(), target, options))
        .flatMap(assembler -> assemble(assembler, fields))
        .flatMap(
            pencil ->
                ModeSearch.run(device, new ModeSearch.Request(pencil, count, options, observer)))
        .map(found -> found.stream().map(this::mode).toList());
  }

  private Mono<Pencil> assemble(Assembler assembler, Map<String, Field> fields) {
    int dimension = fixed.mesh().dimension();
    Map<String, FieldType> types = Fields.typesOn(fixed.mesh(), fields);
    types.put(unknown, fixed.type());
    Lowering lowering = new Lowering(dimension, assembler.options(), types);
    Block block = lower(lowering);
    return assembler
        .evaluate(
            lowering,
            new WeakForm(lowering, dimension, List.of(block)).coefficients(),
            Fields.valuesOn(fixed.mesh(), fields))
        .flatMap(values -> Assembler.onWorker(() -> new Pencil(lowering, block, values)));
  }

  private Block lower(Lowering lowering) {
    lowering.balance(unknown);
    Form field = lowering.lower(Expression.field(unknown));
    Value value = lowering.affineValue(expression, field, unknown);
    if (!(value instanceof Form form && form.type() == field.type())) {
      throw fault(
          "it must be %s, as %s is, but is %s."
              .formatted(
                  field.type(), unknown, value instanceof Form other ? other.type() : "a number"));
    }
    Split split = Split.of(lowering.graph(), form.node(), Set.of(field.node()), Set.of());
    if (split.linear() == null || split.rest() != null) {
      throw fault("it is not linear in %s, because it has a term without %1$s.".formatted(unknown));
    }
    return new Block(field, new Form(field.type(), split.linear()), fixed.deviceValues());
  }

  private Mode mode(ModeSearch.Found found) {
    return new Mode(
        found.eigenvalue(), Field.fromDevice(fixed.mesh(), fixed.type(), found.values()));
  }

  private ExpressionException fault(String reason) {
    return new ExpressionException(reason, expression.toString(), 0);
  }
}
