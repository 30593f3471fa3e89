package io.kernelflux.stabilizer.internal.random;

/**
 * Steele, Lea and Flood's generator. The JDK has it too, but does not promise the same numbers in
 * every release.
 */
public final class SplitMix64 {
  /** What each draw adds to the state. */
  public static final long GOLDEN_GAMMA = 0x9E3779B97F4A7C15L;

  private long state;

  public SplitMix64(long seed) {
    this.state = seed;
  }

  /** Returns a number in [0, bound), with a bias below bound / 2^32. */
  public int nextInt(int bound) {
    state += GOLDEN_GAMMA;
    return (int) (((mix(state) >>> 32) * bound) >>> 32);
  }

  /** The 64 random bits that belong to a state. */
  public static long mix(long state) {
    long bits = (state ^ state >>> 30) * 0xBF58476D1CE4E5B9L;
    bits = (bits ^ bits >>> 27) * 0x94D049BB133111EBL;
    return bits ^ bits >>> 31;
  }

  void shuffle(int[] values) {
    for (int last = values.length - 1; last > 0; last--) {
      int chosen = nextInt(last + 1);
      int value = values[chosen];
      values[chosen] = values[last];
      values[last] = value;
    }
  }
}
