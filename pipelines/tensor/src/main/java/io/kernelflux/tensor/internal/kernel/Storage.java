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
  private static final int DOUBLES_PER_CACHE_LINE = 8;

  final boolean single;
  final double[] doubles;
  private final float[] floats;

  Storage(Group group, String parameter, ScalarType type) {
    single = type.isSinglePrecision();
    doubles = single ? NO_DOUBLES : group.array(parameter, ElementType.DOUBLE);
    floats = single ? group.array(parameter, ElementType.FLOAT) : NO_FLOATS;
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

  /** Reads every cache line of four stretches of one length. The result depends on all it read. */
  long touch(int a, int b, int c, int d, int length) {
    int last = length - 1;
    long bits = 0;
    for (int i = 0; i < last; i += DOUBLES_PER_CACHE_LINE) {
      bits ^= bits(a + i) ^ bits(b + i) ^ bits(c + i) ^ bits(d + i);
    }
    return bits ^ bits(a + last) ^ bits(b + last) ^ bits(c + last) ^ bits(d + last);
  }

  private long bits(int index) {
    return Double.doubleToRawLongBits(get(index));
  }

  void gather(int first, int[] offsets, Pattern pattern, double[] into) {
    int length = pattern.length;
    if (length == 1) {
      for (int e = 0; e < pattern.runs; e++) {
        into[e] = get(first + offsets[e]);
      }
      return;
    }
    for (int run = 0; run < pattern.runs; run++) {
      read(first + offsets[run], pattern.stride, into, run * length, length);
    }
  }

  private void read(int first, int stride, double[] into, int at, int length) {
    if (!single && stride == 1) {
      System.arraycopy(doubles, first, into, at, length);
      return;
    }
    for (int i = 0; i < length; i++) {
      into[at + i] = get(first + i * stride);
    }
  }

  void scatter(double[] values, int first, int[] offsets, Pattern pattern) {
    int length = pattern.length;
    if (length == 1) {
      for (int e = 0; e < pattern.runs; e++) {
        set(first + offsets[e], values[e]);
      }
      return;
    }
    for (int run = 0; run < pattern.runs; run++) {
      write(values, run * length, first + offsets[run], pattern.stride, length);
    }
  }

  private void write(double[] values, int at, int first, int stride, int length) {
    if (!single && stride == 1) {
      System.arraycopy(values, at, doubles, first, length);
      return;
    }
    for (int i = 0; i < length; i++) {
      set(first + i * stride, values[at + i]);
    }
  }

  /** Overwrites a pattern of stride 1 with a multiple of the numbers picked from the source. */
  void move(
      int first,
      int[] offsets,
      Pattern pattern,
      double factor,
      Storage source,
      int from,
      int[] picks) {
    int length = pattern.length;
    if (length == 1) {
      for (int e = 0; e < pattern.runs; e++) {
        double value = source.get(from + picks[e]);
        set(first + offsets[e], factor * value);
      }
      return;
    }
    for (int run = 0; run < pattern.runs; run++) {
      int start = run * length;
      int shift = first + offsets[run] - start;
      for (int e = start; e < start + length; e++) {
        set(shift + e, factor * source.get(from + picks[e]));
      }
    }
  }
}
