package io.kernelflux.dec.internal.run;

import static java.util.Objects.requireNonNull;

import io.kernelflux.dec.Field;
import io.kernelflux.dec.internal.graph.Inputs.Role;
import io.kernelflux.dec.internal.graph.Inputs.Slot;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * The numbers that a simulation starts from.
 *
 * @param values of each field now and at first, of each field's mask, and of each condition's place
 * @param relativeError what an adaptive step may err by, relative to a value
 * @param absoluteError and besides that
 * @param toField takes over the values that a field of this name has in a snapshot
 */
public record Initial(
    Map<Slot, double[]> values,
    Schedule schedule,
    double relativeError,
    double absoluteError,
    BiFunction<String, double[], Field> toField) {
  double[] field(String name) {
    return valuesOf(new Slot(Role.FIELD, name));
  }

  double[] valuesOf(Slot slot) {
    return requireNonNull(values.get(slot));
  }
}
