package io.kernelflux.tensor.internal.kernel;

import io.kernelflux.ElementType;
import io.kernelflux.GroupFunction.Group;
import io.kernelflux.tensor.ScalarType;

/**
 * A buffer of {@code REAL} in a Java twin, which computes in doubles whatever that is. The JIT
 * takes the test of the precision out of the loops.
 */
final class Storage {
  private static final double[] NO_DOUBLES = {};
  private static final float[] NO_FLOATS = {};

  /** Shorter runs are walked sooner by their offsets than by one copy each. */
  private static final int RUN_WORTH_A_COPY = 8;

  private static final int RUN_WORTH_A_LOOP = 24;

  private final boolean single;
  private final double[] doubles;
  private final float[] floats;

  Storage(Group group, String parameter, ScalarType type) {
    single = type.isSinglePrecision();
    doubles = single ? NO_DOUBLES : group.array(parameter, ElementType.DOUBLE);
    floats = single ? group.array(parameter, ElementType.FLOAT) : NO_FLOATS;
  }

  int length() {
    return single ? floats.length : doubles.length;
  }

  double get(int index) {
    return single ? floats[index] : doubles[index];
  }

  void set(int index, double value) {
    if (single) {
      floats[index] = (float) value;
    } else {
      doubles[index] = value;
    }
  }

  /**
   * Reads numbers only to bring them into the cache. Keep the result, or the JIT drops the loop.
   */
  long touch(int first, int pitch, Pattern pattern) {
    int[] offsets = pattern.offsets(pitch);
    long bits = 0;
    for (int e = 0; e < pattern.size(); e++) {
      bits ^= Double.doubleToRawLongBits(get(first + offsets[e]));
    }
    return bits;
  }

  void gather(int first, int pitch, Pattern pattern, double[] into) {
    int[] offsets = pattern.offsets(pitch);
    if (copiesRuns(pattern)) {
      for (int e = 0; e < pattern.size(); e += pattern.run()) {
        System.arraycopy(doubles, first + offsets[e], into, e, pattern.run());
      }
    } else {
      for (int e = 0; e < pattern.size(); e++) {
        into[e] = get(first + offsets[e]);
      }
    }
  }

  void scatter(double[] values, int first, int pitch, Pattern pattern) {
    int[] offsets = pattern.offsets(pitch);
    if (copiesRuns(pattern)) {
      for (int e = 0; e < pattern.size(); e += pattern.run()) {
        System.arraycopy(values, e, doubles, first + offsets[e], pattern.run());
      }
    } else {
      for (int e = 0; e < pattern.size(); e++) {
        set(first + offsets[e], values[e]);
      }
    }
  }

  /** Overwrites a pattern with a multiple of the source's numbers at these offsets. */
  void move(
      double factor,
      Storage source,
      int from,
      int[] fromOffsets,
      int first,
      int pitch,
      Pattern pattern) {
    int[] offsets = pattern.offsets(pitch);
    int run = pattern.run();
    if (run < RUN_WORTH_A_LOOP) {
      for (int e = 0; e < pattern.size(); e++) {
        set(first + offsets[e], factor * source.get(from + fromOffsets[e]));
      }
      return;
    }
    for (int start = 0; start < pattern.size(); start += run) {
      moveRun(
          factor, source, from, fromOffsets, start, start + run, first + offsets[start] - start);
    }
  }

  private void moveRun(
      double factor, Storage source, int from, int[] fromOffsets, int start, int end, int shift) {
    for (int e = start; e < end; e++) {
      set(shift + e, factor * source.get(from + fromOffsets[e]));
    }
  }

  private boolean copiesRuns(Pattern pattern) {
    return !single && pattern.run() >= RUN_WORTH_A_COPY;
  }
}
