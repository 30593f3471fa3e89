package io.kernelflux.tensor.internal.kernel;

import static io.kernelflux.tensor.internal.kernel.TransformTable.MEMBER_OFFSET;
import static io.kernelflux.tensor.internal.kernel.TransformTable.MEMBER_PITCH;
import static io.kernelflux.tensor.internal.kernel.TwinTable.NONE;
import static io.kernelflux.tensor.internal.kernel.TwinTable.SIDE_PREFETCHED;
import static io.kernelflux.tensor.internal.kernel.TwinTable.SIDE_REPEAT_COLUMN;
import static io.kernelflux.tensor.internal.kernel.TwinTable.SIDE_REPEAT_ROW;
import static io.kernelflux.tensor.internal.kernel.TwinTable.SIDE_RUNS;
import static io.kernelflux.tensor.internal.kernel.TwinTable.SIDE_SLAB_COLUMN;

/** Where a twin's tile lies in its sources, or in its targets. A member is a sub-block's record. */
final class TileSide {
  /** One repeat. */
  final Pattern pattern;

  /** How many numbers an element has. */
  final int parts;

  private final int[] plan;
  private final Pattern stretches;
  private final int[] offsets;
  private int record = NONE;
  private int pitchOfOffsets;
  private int prefetched;
  private int row;
  private int column;
  private int rowStep;
  private int columnStep;

  /** Takes over an array that has room for the offsets of any pattern. */
  TileSide(int[] plan, int parts, boolean interleaved, int[] offsets) {
    this.offsets = offsets;
    this.plan = plan;
    this.parts = parts;
    pattern = new Pattern(plan, parts, interleaved);
    stretches = new Pattern(plan, parts, true);
  }

  /**
   * Turns to a side of a shape.
   *
   * @param origin where the tile has its row on this side, and then its column
   * @param place how far along the slabs' leg the tile is moved
   */
  void moveTo(int side, int origin, int place) {
    if (record != plan[side + SIDE_RUNS]) {
      record = plan[side + SIDE_RUNS];
      pattern.read(record);
      pitchOfOffsets = 0;
    }
    prefetched = plan[side + SIDE_PREFETCHED];
    row = plan[origin];
    column = plan[origin + 1] + place * plan[side + SIDE_SLAB_COLUMN];
    rowStep = plan[side + SIDE_REPEAT_ROW];
    columnStep = plan[side + SIDE_REPEAT_COLUMN];
  }

  /** How many patterns an element's parts are spread over. */
  int planes() {
    return pattern.stride;
  }

  int pitch(int member) {
    return plan[member + MEMBER_PITCH];
  }

  /** How far each run begins from a member's first number. Good until the next call. */
  int[] offsets(int member) {
    int pitch = pitch(member);
    if (pitch != pitchOfOffsets) {
      pattern.spell(pitch, offsets);
      pitchOfOffsets = pitch;
    }
    return offsets;
  }

  /** The first number of a repeat. */
  int first(int member, int repeat) {
    int inColumn = plan[member + MEMBER_OFFSET] + row + repeat * rowStep;
    return parts * (inColumn + pitch(member) * (column + repeat * columnStep));
  }

  /** Fetches these members' numbers in the order of memory, if the plan says that it pays. */
  void prefetch(Prefetcher prefetcher, int members, int count, int memberInts, int repeats) {
    if (prefetched == NONE) {
      return;
    }
    stretches.read(prefetched);
    for (int member = members; member < members + count * memberInts; member += memberInts) {
      for (int run = 0; run < stretches.runs; run++) {
        int offset = stretches.offset(run, pitch(member));
        for (int repeat = 0; repeat < repeats; repeat++) {
          prefetcher.add(first(member, repeat) + offset, stretches.length);
        }
      }
    }
    prefetcher.finish();
  }
}
