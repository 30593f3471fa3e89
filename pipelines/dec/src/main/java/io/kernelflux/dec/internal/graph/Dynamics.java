package io.kernelflux.dec.internal.graph;

import io.kernelflux.dec.Expression;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A simulation's equations, without its values.
 *
 * @param evolving the fields that have a rate, in order
 * @param conditions where two give values to one entry, the later counts
 */
public record Dynamics(
    List<String> evolving, Map<String, Expression> rates, List<Dynamics.Condition> conditions) {
  /** Holds on a place that the simulation gives as an input. */
  public sealed interface Condition {
    String field();
  }

  /** Without values, the field keeps its first ones. */
  public record Fixed(String field, Optional<Expression> values) implements Condition {}

  /** What enters through a unit of area in a unit of time. */
  public record Inflow(String field, Expression flux) implements Condition {}

  /** The evolving fields that are fixed somewhere. */
  Set<String> masked() {
    return conditions.stream()
        .filter(Fixed.class::isInstance)
        .map(Condition::field)
        .filter(rates::containsKey)
        .collect(Collectors.toSet());
  }
}
