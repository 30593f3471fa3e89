package io.kernelflux.qec.internal.frames;

import static io.kernelflux.ElementType.INT;

import io.kernelflux.ConstantArray;
import java.util.Arrays;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * Noise on a tuple of rows, which in each shot flips one set of them, or none.
 *
 * <p>The kernel skips from one strike to the next, and then draws the set. It strikes a little more
 * often than the channel acts, and makes up for that by strikes that flip nothing. So the gaps need
 * little precision, however rare the noise is.
 */
final class Channel {
  /** The channel's table holds these fields, and then a threshold for each mask. */
  private static final int ARITY = 0;

  private static final int GUARDED = 1;
  private static final int SCALE = 2;
  private static final int THRESHOLDS = 3;

  private static final int LOG_BITS = 30;
  private static final int STEP_BITS = 12;
  private static final int SCALE_BITS = 14;
  private static final int THRESHOLD_BITS = 62;
  private static final double LEAST_RATE = 0x1p-12;

  /** A task wastes its last draw, but fewer strikes to a task keep more of a GPU's lanes busy. */
  private static final int STRIKES_PER_TASK = 8;

  static final Map<String, Integer> CONSTANTS =
      Map.of(
          "ARITY", ARITY,
          "GUARDED", GUARDED,
          "SCALE", SCALE,
          "THRESHOLDS", THRESHOLDS,
          "LOG_BITS", LOG_BITS,
          "STEP_BITS", STEP_BITS,
          "SCALE_BITS", SCALE_BITS,
          "THRESHOLD_BITS", THRESHOLD_BITS);

  /** StrictMath gives the same bits on every JVM, and so a seed gives the same shots. */
  static final ConstantArray<int[]> LOGS =
      ConstantArray.withoutCopy(
          INT,
          IntStream.rangeClosed(0, 1 << STEP_BITS)
              .mapToDouble(step -> StrictMath.log1p(Math.scalb((double) step, -STEP_BITS)))
              .mapToInt(log -> (int) Math.round(Math.scalb(log / StrictMath.log(2), LOG_BITS)))
              .toArray());

  private final long[] table;
  private final double rate;

  /**
   * Prepares a channel.
   *
   * @param probabilities of the sets of rows, by mask; that of the empty set is ignored
   * @param guarded whether it spares the shots in which the first row is set
   */
  Channel(double[] probabilities, boolean guarded) {
    double total = Arrays.stream(probabilities, 1, probabilities.length).sum();
    double wanted = Math.min(Math.max(total, LEAST_RATE), 1);
    long scale = (long) Math.scalb(-StrictMath.log(2) / StrictMath.log1p(-wanted), SCALE_BITS);
    rate = 1 - StrictMath.pow(2, -Math.scalb(1.0, SCALE_BITS) / scale);
    table = new long[THRESHOLDS + probabilities.length];
    table[ARITY] = Integer.numberOfTrailingZeros(probabilities.length);
    table[GUARDED] = guarded ? 1 : 0;
    table[SCALE] = scale;
    double thisOrLarger = 0;
    for (int mask = probabilities.length - 1; mask > 0; mask--) {
      thisOrLarger += probabilities[mask];
      table[THRESHOLDS + mask] = (long) Math.scalb(thisOrLarger / rate, THRESHOLD_BITS);
    }
  }

  boolean isSilent() {
    return table[THRESHOLDS + 1] == 0;
  }

  int tuplesPerTask() {
    return (int) Math.ceil(STRIKES_PER_TASK / strikes());
  }

  /** The expected number of strikes on one tuple in a block of shots. */
  double strikes() {
    return rate * FrameProgram.BLOCK;
  }

  LongStream table() {
    return Arrays.stream(table);
  }

  int tableLength() {
    return table.length;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Channel that && Arrays.equals(table, that.table);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(table);
  }
}
