package io.kernelflux.tensor.internal.kernel;

import static io.kernelflux.tensor.internal.kernel.TransformTable.AXIS_EXTENT;
import static io.kernelflux.tensor.internal.kernel.TransformTable.AXIS_INTS;
import static io.kernelflux.tensor.internal.kernel.TransformTable.MEMBER_OFFSET;
import static io.kernelflux.tensor.internal.kernel.TransformTable.MEMBER_PITCH;
import static io.kernelflux.tensor.internal.kernel.TransformTable.SHAPE_AXES;
import static io.kernelflux.tensor.internal.kernel.TransformTable.SHAPE_REPEATED;
import static io.kernelflux.tensor.internal.kernel.TransformTable.TILE_SHAPE;

import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.List;

/**
 * Where a twin's tile lies in its sources, or in its targets. Tiles of one shape follow each other,
 * so a thread keeps the patterns of its last.
 */
final class TileSide {
  private static final int DOUBLES_PER_CACHE_LINE = 8;

  /** One repeat. */
  final Pattern pattern = new Pattern();

  private final Pattern lines = new Pattern();
  private final int tileField;
  private final int axisField;
  private WeakReference<int[]> lastPlan = new WeakReference<>(null);
  private int shape;
  private int parts;
  private boolean interleaved;
  private int repeatsOfLines;
  private int row;
  private int column;
  private int rowStep;
  private int columnStep;

  /** Takes rows from these fields of a tile and of an axis, and columns from those that follow. */
  TileSide(int tileField, int axisField) {
    this.tileField = tileField;
    this.axisField = axisField;
  }

  /**
   * Turns to a tile, in a buffer with that many parts to an element.
   *
   * @param newInterleaved whether the pattern has all parts of an element, or only the first
   */
  void moveTo(int[] plan, int tile, int newParts, boolean newInterleaved) {
    row = plan[tile + tileField];
    column = plan[tile + tileField + 1];
    if (!lastPlan.refersTo(plan)) {
      lastPlan = new WeakReference<>(plan);
    } else if (shape == plan[tile + TILE_SHAPE]
        && parts == newParts
        && interleaved == newInterleaved) {
      return;
    }
    shape = plan[tile + TILE_SHAPE];
    parts = newParts;
    interleaved = newInterleaved;
    repeatsOfLines = 0;
    rowStep = plan[shape + SHAPE_REPEATED + axisField];
    columnStep = plan[shape + SHAPE_REPEATED + axisField + 1];
    pattern.reset(interleaved ? parts : 1);
    for (int k = 1; k <= plan[shape + SHAPE_AXES]; k++) {
      Axis axis = axis(plan, k);
      pattern.extend(axis.extent(), axis.sourceRow(), axis.sourceColumn());
    }
  }

  /** How many patterns an element's parts are spread over. */
  int planes() {
    return interleaved ? 1 : parts;
  }

  /** The first number of a repeat, in the sub-block whose record is {@code member}. */
  int first(int[] plan, int member, int repeat) {
    int inColumn = plan[member + MEMBER_OFFSET] + row + repeat * rowStep;
    return parts * (inColumn + plan[member + MEMBER_PITCH] * (column + repeat * columnStep));
  }

  /** A number in each cache line of that many repeats, in the order of memory. */
  Pattern lines(int[] plan, int repeats) {
    if (repeats != repeatsOfLines) {
      List<Axis> axes = new ArrayList<>(List.of(axis(plan, 0).withExtent(repeats)));
      for (int k = 1; k <= plan[shape + SHAPE_AXES]; k++) {
        axes.add(axis(plan, k));
      }
      int run = parts;
      List<Axis> apart = new ArrayList<>();
      for (Axis axis : Box.inSourceOrder(axes)) {
        if (axis.sourceRow() == run) {
          run *= axis.extent();
        } else {
          apart.add(axis);
        }
      }
      lines.resetToSamples(run, DOUBLES_PER_CACHE_LINE);
      apart.forEach(axis -> lines.extend(axis.extent(), axis.sourceRow(), axis.sourceColumn()));
      repeatsOfLines = repeats;
    }
    return lines;
  }

  /** The repeated axis, or the kth of the pattern, with this side's strides as the source's. */
  private Axis axis(int[] plan, int k) {
    int axis = shape + SHAPE_REPEATED + k * AXIS_INTS;
    int strides = axis + axisField;
    return new Axis(
        plan[axis + AXIS_EXTENT], parts * plan[strides], parts * plan[strides + 1], 0, 0);
  }
}
