package io.kernelflux.qec.internal.derivation;

import io.kernelflux.internal.host.Heap;
import io.kernelflux.qec.ErrorModel;
import java.util.Arrays;

/**
 * A symptom is what an error flips: an ascending array of {@link ErrorModel}'s targets, so that its
 * detectors come before its observables. No such array is ever changed.
 */
final class Symptoms {
  static final int[] NONE = {};
  static final int FIRST_OBSERVABLE = ErrorModel.observable(0);

  private Symptoms() {}

  /** The symptom of two errors together. */
  static int[] sum(int[] a, int[] b) {
    if (a.length == 0 || b.length == 0) {
      return a.length == 0 ? b : a;
    }
    int[] sum = new int[a.length + b.length];
    int length = sumInto(sum, a, b);
    return length == sum.length ? sum : Arrays.copyOf(sum, length);
  }

  /** Writes the sum to the start of an array that has room for both, and returns its length. */
  static int sumInto(int[] sum, int[] a, int[] b) {
    int length = 0;
    int i = 0;
    int j = 0;
    while (i < a.length && j < b.length) {
      int x = a[i];
      int y = b[j];
      sum[length] = Math.min(x, y);
      length += x != y ? 1 : 0;
      i += x <= y ? 1 : 0;
      j += y <= x ? 1 : 0;
    }
    while (i < a.length) {
      sum[length++] = a[i++];
    }
    while (j < b.length) {
      sum[length++] = b[j++];
    }
    return length;
  }

  /** The highest detector in a range of targets, or -1. */
  static int lastDetector(int[] targets, int from, int to) {
    int at = to - 1;
    while (at >= from && targets[at] >= FIRST_OBSERVABLE) {
      at--;
    }
    return at < from ? -1 : targets[at];
  }

  /** A copy in which the detectors' numbers are lower by so much. */
  static int[] lowered(int[] targets, int by) {
    int[] lowered = targets.clone();
    for (int at = 0; at < lowered.length; at++) {
      lowered[at] -= lowered[at] < FIRST_OBSERVABLE ? by : 0;
    }
    return lowered;
  }

  static void requireRoom(long bytes) {
    if (bytes > 1 << 20 && !Heap.hasRoomFor(bytes)) {
      throw tooLarge(bytes);
    }
  }

  static IllegalArgumentException tooLarge(long bytes) {
    return new IllegalArgumentException(
        "The circuit's error model needs about another " + Heap.lackOfRoomFor(bytes));
  }
}
