package io.kernelflux.dec.internal.picture;

import io.kernelflux.files.internal.picture.Canvas;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;

/**
 * Colours for a range of values, in bands whose borders read as contours. A range centred on zero
 * goes from blue through white to red, and any other from dark to light.
 */
public record ColourScale(double low, double high) {
  private static final int BANDS = 41;
  private static final int NOT_FINITE = 0x909090;
  private static final int[] SIGNED = {
    0x12305E, 0x2468B0, 0x7DB5DC, 0xF6F4F0, 0xF3A274, 0xCE4632, 0x70101E
  };
  private static final int[] RISING = {
    0x1B1B4A, 0x45288A, 0x8D3394, 0xD04C70, 0xF5803E, 0xFBBF45, 0xFAF3A8
  };

  /** Zero is made the middle once the lesser sign reaches this part of the greater. */
  private static final double BOTH_SIGNS = 0.1;

  /** Values that differ by less than this part of their size are shown as equal. */
  private static final double ROUNDING = 1e-10;

  public ColourScale {
    if (!(low < high) || Double.isInfinite(low) || Double.isInfinite(high)) {
      throw new IllegalArgumentException(
          "A range needs finite ends, the lower first, not %s and %s.".formatted(low, high));
    }
  }

  static ColourScale suiting(double[] values) {
    DoubleSummaryStatistics finite =
        Arrays.stream(values).filter(Double::isFinite).summaryStatistics();
    double low = finite.getMin();
    double high = finite.getMax();
    double size = Math.max(-low, high);
    if (!(size > Double.MIN_NORMAL)) {
      return new ColourScale(-1, 1);
    }
    if (Math.min(-low, high) >= BOTH_SIGNS * size) {
      return new ColourScale(-size, size);
    }
    if (high - low <= ROUNDING * size) {
      return high > 0 ? new ColourScale(0, size) : new ColourScale(-size, 0);
    }
    return new ColourScale(low, high);
  }

  /** Returns 0 at the low end and 1 at the high end, also for what lies beyond them. */
  double fraction(double value) {
    return Math.max(0, Math.min(1, (value / 2 - low / 2) / (high / 2 - low / 2)));
  }

  int colourOf(double value) {
    return Double.isFinite(value) ? colourAt(fraction(value)) : NOT_FINITE;
  }

  int colourAt(double fraction) {
    int[] stops = low == -high ? SIGNED : RISING;
    double place =
        (Math.min((int) (fraction * BANDS), BANDS - 1) + 0.5) / BANDS * (stops.length - 1);
    return Canvas.blend(stops[(int) place], stops[(int) place + 1], place % 1);
  }
}
