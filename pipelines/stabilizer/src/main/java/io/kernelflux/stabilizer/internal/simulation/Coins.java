package io.kernelflux.stabilizer.internal.simulation;

import static io.kernelflux.stabilizer.internal.random.SplitMix64.GOLDEN_GAMMA;
import static io.kernelflux.stabilizer.internal.random.SplitMix64.mix;

/**
 * Random outcomes as a function of the seed and the measurement's number, so that they do not
 * depend on the device or on how the work is cut up. It is SplitMix64, read at any place.
 */
public final class Coins {
  private Coins() {}

  /**
   * Scrambles a user's seed, so that no two simple ones give shifted copies of a sequence, and
   * moves past the coins of the measurements and resets that came before.
   */
  public static long key(long seed, long earlier) {
    return mix(seed) + earlier * GOLDEN_GAMMA;
  }

  /** Returns 0 or 1, as {@code toss} in {@code pivot.kernel} does. */
  public static int toss(long key, int number) {
    return (int) (mix(key + (number + 1L) * GOLDEN_GAMMA) >>> 63);
  }

  /** The key of a run's noise, whose sequence is apart from that of its coins. */
  static long noiseKey(long key) {
    return mix(~key);
  }
}
