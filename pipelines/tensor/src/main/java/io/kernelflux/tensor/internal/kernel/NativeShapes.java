package io.kernelflux.tensor.internal.kernel;

import static io.kernelflux.tensor.internal.kernel.TransformTable.AXIS_INTS;
import static io.kernelflux.tensor.internal.kernel.TransformTable.INVERSE_BITS;

import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.IntList;
import java.util.List;

/** Shapes as lists of axes, from which each lane works out its own element. */
record NativeShapes(IntList table, Allowance allowance) implements Shapes {
  @Override
  public int add(Box box, Axis slabs) {
    Tiler.reserve(allowance, (2 * box.pattern().size() + 2) * AXIS_INTS);
    int shape = table.size();
    table.add(box.patternSize()).add(box.pattern().size());
    addAxis(box.repeated(), List.of());
    box.pattern().forEach(axis -> addAxis(axis, box.pattern()));
    Box.inSourceOrder(box.pattern()).forEach(axis -> addAxis(axis, box.pattern()));
    return shape;
  }

  private void addAxis(Axis axis, List<Axis> pattern) {
    int slot = 1;
    for (Axis other : pattern) {
      slot *= other.targetDistance() < axis.targetDistance() ? other.extent() : 1;
    }
    table.add(axis.extent()).add((1 << INVERSE_BITS) / axis.extent() + 1);
    axis.addPlaceTo(table).add(slot);
  }
}
