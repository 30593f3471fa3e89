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

  /** The axis of each leg of a target with these extents. */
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
      axes.add(
          new Axis(
              extents[k],
              from < sourceRows ? sourceStrides[from] : 0,
              from < sourceRows ? 0 : sourceStrides[from],
              k < targetRows ? targetStrides[k] : 0,
              k < targetRows ? 0 : targetStrides[k]));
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
