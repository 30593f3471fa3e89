package io.kernelflux.benchmarks.report;

import java.math.BigDecimal;
import java.math.MathContext;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;

/** How figures are written. */
public final class Numbers {
  static final String NOT_MEASURED = "–";

  private Numbers() {}

  /** Three significant digits, without an exponent. */
  public static String rounded(double value) {
    if (!Double.isFinite(value)) {
      return NOT_MEASURED;
    }
    return new DecimalFormat("#,##0.#########", DecimalFormatSymbols.getInstance(Locale.ROOT))
        .format(BigDecimal.valueOf(value).round(new MathContext(3)));
  }

  public static String whole(double count) {
    return Double.isFinite(count) ? String.format(Locale.ROOT, "%,.0f", count) : NOT_MEASURED;
  }
}
