package io.kernelflux.dec.internal.run;

import io.kernelflux.DeviceBuffer;
import java.util.List;

/**
 * What the caller gives a plan for one evaluation, by slot.
 *
 * @param tag the tag of the first field, by which a NaN is reported
 */
record Binding(
    List<DeviceBuffer<?>> inputs, List<DeviceBuffer<?>> outputs, List<Double> parameters, int tag) {
  static Binding of(List<DeviceBuffer<?>> inputs, DeviceBuffer<?> output) {
    return new Binding(inputs, List.of(output), List.of(), 0);
  }
}
