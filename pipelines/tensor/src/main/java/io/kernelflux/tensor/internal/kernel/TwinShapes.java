package io.kernelflux.tensor.internal.kernel;

import static io.kernelflux.tensor.internal.kernel.QuadSums.QUAD;
import static io.kernelflux.tensor.internal.kernel.TwinTable.NONE;
import static io.kernelflux.tensor.internal.kernel.TwinTable.QUADS_INTS;
import static io.kernelflux.tensor.internal.kernel.TwinTable.RUNS_LENGTH;
import static io.kernelflux.tensor.internal.kernel.TwinTable.RUNS_STARTS;
import static io.kernelflux.tensor.internal.kernel.TwinTable.SHAPE_INTS;

import io.kernelflux.tensor.internal.Allowance;
import io.kernelflux.tensor.internal.IntList;
import io.kernelflux.tensor.internal.Ints;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The shapes of a {@link TwinTable}. Those whose runs are alike share the record of them. */
final class TwinShapes implements Shapes {
  /** Shorter runs are walked sooner element by element than by a loop or a copy each. */
  private static final int SHORTEST_RUN = 12;

  /** The same where the source is walked element by element, so that a run saves less. */
  private static final int SHORTEST_RUN_TO_PICK_INTO = 24;

  /** How a tensor's elements come to be in the cache. */
  enum Fetching {
    /** The tensor is so small that they stay there. */
    NEEDLESS,
    BY_TILES,
    BY_SLABS
  }

  private final IntList table;
  private final Allowance allowance;
  private final Fetching fetching;
  private final Map<Ints, Integer> records = new HashMap<>();

  TwinShapes(IntList table, Allowance allowance, Fetching fetching) {
    this.table = table;
    this.allowance = allowance;
    this.fetching = fetching;
  }

  @Override
  public int add(Box box, Axis slabs) {
    List<Axis> inSource = box.pattern();
    List<Axis> inTarget = Axis.backwards(inSource);
    int sourceRuns = runs(inSource, SHORTEST_RUN);
    boolean picks = table.get(sourceRuns + RUNS_LENGTH) == 1;
    int targetRuns = runs(inTarget, picks ? SHORTEST_RUN_TO_PICK_INTO : SHORTEST_RUN);
    int sourceStretches = fetching == Fetching.BY_TILES ? stretches(inSource) : NONE;
    int targetStretches = fetching == Fetching.BY_TILES ? stretches(inTarget) : NONE;
    int quads = fetching == Fetching.NEEDLESS ? NONE : quads(inSource, inTarget);
    Axis repeated = box.repeated();

    Tiler.reserve(allowance, SHAPE_INTS + QUADS_INTS);
    int shape = table.size();
    table.add(sourceRuns).add(sourceStretches);
    table.add(repeated.sourceRow()).add(repeated.sourceColumn()).add(slabs.sourceColumn());
    table.add(targetRuns).add(targetStretches);
    table.add(repeated.targetRow()).add(repeated.targetColumn()).add(slabs.targetColumn());
    table.add(quads);
    return shape;
  }

  private int quads(List<Axis> inSource, List<Axis> inTarget) {
    int lead = 0;
    while (lead < inSource.size() && inSource.get(lead).sourceRow() != 1) {
      lead++;
    }
    if (lead == inSource.size()
        || inSource.get(lead).extent() < QUAD
        || inSource.get(0).targetRow() != 1) {
      return NONE;
    }
    int skipped = lead == 0 ? 0 : 1;
    int length = lead == 0 ? Math.min(inSource.get(0).extent(), 2 * QUAD) : QUAD;
    int sourceRuns = record(length, inSource, skipped, lead);
    int targetRuns = record(length, inTarget, skipped, lead);
    Axis across = lead == 0 ? Axis.NONE : inSource.get(0);
    Axis along = inSource.get(lead);
    int quads = table.size();
    table.add(sourceRuns).add(targetRuns).add(across.extent());
    table.add(across.sourceRow()).add(across.sourceColumn());
    table.add(along.targetRow()).add(along.targetColumn());
    return quads;
  }

  /** The record for walking the source along these axes, the first fastest. */
  private int runs(List<Axis> axes, int shortest) {
    int joined = contiguous(axes);
    int length = Axis.elements(axes.subList(0, joined));
    return length < shortest ? record(1, axes, 0, NONE) : record(length, axes, joined, NONE);
  }

  private int stretches(List<Axis> axes) {
    List<Axis> sorted = Box.inSourceOrder(axes);
    int joined = contiguous(sorted);
    int length = Axis.elements(sorted.subList(0, joined));
    return length < SHORTEST_RUN ? NONE : record(length, sorted, joined, NONE);
  }

  /** How many of the axes, from the first, walk the source without a gap. */
  private static int contiguous(List<Axis> axes) {
    int count = 0;
    for (int run = 1; count < axes.size() && axes.get(count).sourceRow() == run; count++) {
      run *= axes.get(count).extent();
    }
    return count;
  }

  /**
   * Runs of that length, laid down along the axes from {@code first} on.
   *
   * @param inQuads the axis that is walked a run at a time, or {@code NONE}
   */
  private int record(int length, List<Axis> axes, int first, int inQuads) {
    int[] key = new int[2 + 3 * (axes.size() - first)];
    key[0] = length;
    key[1] = inQuads == NONE ? NONE : inQuads - first;
    for (int k = first, next = 2; k < axes.size(); k++) {
      key[next++] = axes.get(k).extent();
      key[next++] = axes.get(k).sourceRow();
      key[next++] = axes.get(k).sourceColumn();
    }
    return records.computeIfAbsent(new Ints(key), unseen -> spell(length, axes, first, inQuads));
  }

  private int spell(int length, List<Axis> axes, int first, int inQuads) {
    int[] starts = {0, 0};
    for (int k = first; k < axes.size(); k++) {
      starts = repeated(starts, axes.get(k), k == inQuads ? length : 1);
    }
    Tiler.reserve(allowance, RUNS_STARTS + starts.length);
    int record = table.size();
    table.add(length).add(starts.length / 2).addAll(starts);
    return record;
  }

  /**
   * The starts at every {@code step}th place on an axis, of which the last is a step from its end.
   */
  private static int[] repeated(int[] starts, Axis axis, int step) {
    int places = (axis.extent() - 1) / step + 1;
    int[] more = new int[starts.length * places];
    for (int n = 0; n < places; n++) {
      int place = Math.min(n * step, axis.extent() - step);
      for (int e = 0; e < starts.length; e += 2) {
        more[n * starts.length + e] = starts[e] + place * axis.sourceRow();
        more[n * starts.length + e + 1] = starts[e + 1] + place * axis.sourceColumn();
      }
    }
    return more;
  }
}
