package io.kernelflux.tensor.internal.kernel;

/**
 * The sources of one target, for loops that sum them where they lie. A pitch of 0 ends the list:
 * the JIT would give a counted loop a prologue that costs more than its few turns.
 */
final class Terms {
  private static final int CAPACITY = Tiling.THREADS.maxStaged() + 1;

  final int[] firsts = new int[CAPACITY];
  final int[] pitches = new int[CAPACITY];
  final double[] factors = new double[CAPACITY];
  private int count;

  int count() {
    return count;
  }

  void clear() {
    count = 0;
    pitches[0] = 0;
  }

  void add(int first, int pitch, double factor) {
    firsts[count] = first;
    pitches[count] = pitch;
    factors[count++] = factor;
    pitches[count] = 0;
  }
}
