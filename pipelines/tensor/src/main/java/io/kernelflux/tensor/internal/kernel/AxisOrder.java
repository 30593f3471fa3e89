package io.kernelflux.tensor.internal.kernel;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/**
 * How the axes of every sub-block are permuted.
 *
 * @param sourceAxes for each axis of a target, the axis of its sources
 * @param sourceRows how many of a source's axes, from the first, run over its rows
 * @param targetRows the same for a target
 */
public record AxisOrder(List<Integer> sourceAxes, int sourceRows, int targetRows) {
  public static AxisOrder unchanged(int rank, int rows) {
    return new AxisOrder(IntStream.range(0, rank).boxed().toList(), rows, rows);
  }

  /** The fewest axes that walk a target of these extents, in the target's order. */
  List<Axis> axes(int[] extents) {
    int[] sourceExtents = new int[extents.length];
    for (int k = 0; k < extents.length; k++) {
      sourceExtents[sourceAxes.get(k)] = extents[k];
    }
    int[] sourceStrides = strides(sourceExtents, sourceRows);
    int[] targetStrides = strides(extents, targetRows);
    List<Axis> axes = new ArrayList<>();
    for (int k = 0; k < extents.length; k++) {
      int from = sourceAxes.get(k);
      Axis axis =
          new Axis(
              extents[k],
              from < sourceRows ? sourceStrides[from] : 0,
              from < sourceRows ? 0 : sourceStrides[from],
              k < targetRows ? targetStrides[k] : 0,
              k < targetRows ? 0 : targetStrides[k]);
      int last = axes.size() - 1;
      if (last >= 0 && axes.get(last).isContinuedBy(axis)) {
        axes.set(last, axes.get(last).withExtent(axes.get(last).extent() * axis.extent()));
      } else if (axis.extent() > 1) {
        axes.add(axis);
      }
    }
    return axes;
  }

  private static int[] strides(int[] extents, int rows) {
    int[] strides = new int[extents.length];
    for (int k = 0; k < extents.length; k++) {
      strides[k] = k == 0 || k == rows ? 1 : strides[k - 1] * extents[k - 1];
    }
    return strides;
  }
}
