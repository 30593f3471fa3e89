package io.kernelflux.dec.internal.run;

import io.kernelflux.ConstantArray;
import io.kernelflux.DeviceBuffer;
import io.kernelflux.Launch;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.internal.compile.Tables;
import io.kernelflux.dec.internal.compile.Target;
import io.kernelflux.dec.internal.operators.Space;

/** Copies fields on a device between the user's numbering and that of a renumbered mesh. */
public record Reordering(Tables tables, Target target) {
  /** From the user's numbering to the mesh's. */
  public Launch inward(FieldType type, DeviceBuffer<?> from, DeviceBuffer<?> to) {
    return copy(type, true, from, to);
  }

  /** From the mesh's numbering to the user's. */
  public Launch outward(FieldType type, DeviceBuffer<?> from, DeviceBuffer<?> to) {
    return copy(type, false, from, to);
  }

  private Launch copy(FieldType type, boolean inward, DeviceBuffer<?> from, DeviceBuffer<?> to) {
    ConstantArray<?> sources =
        tables.sources(Space.of(type, tables.domain().complex().dimension()), inward);
    return new Kernels(target).each("reorder", sources.length()).with(sources, from, to);
  }
}
