package io.kernelflux.dec.internal.operators;

import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;

/**
 * A factor that kernels know only by its table of weights.
 *
 * @param variant all that its weights depend on beyond its label, its relation and the mesh. Those
 *     three decide whether two operators are equal, since functions cannot be compared
 */
record Operator(
    String label,
    Relation relation,
    Object variant,
    Function<Domain, Rows> matrix,
    Consumer<Domain> guard)
    implements Factor {
  /** The variant of an operator that has only one. */
  static final Object SOLE = List.of();

  /** One that is defined on every mesh. */
  Operator(String label, Relation relation, Object variant, Function<Domain, Rows> matrix) {
    this(label, relation, variant, matrix, domain -> {});
  }

  /** One that multiplies each entry by a number. */
  static Operator diagonal(
      String label, Space space, Object variant, Function<Domain, IntToDoubleFunction> entries) {
    return new Operator(
        label, Relation.identity(space), variant, entries.andThen(Rows.Diagonal::new));
  }

  @Override
  public Rows rows(Domain domain) {
    return matrix.apply(domain);
  }

  @Override
  public void check(Domain domain) {
    guard.accept(domain);
  }

  @Override
  public boolean equals(Object other) {
    return other instanceof Operator that
        && label.equals(that.label)
        && relation.equals(that.relation)
        && variant.equals(that.variant);
  }

  @Override
  public int hashCode() {
    return Objects.hash(label, relation, variant);
  }
}
