package io.kernelflux.tensor.internal.symmetry;

import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The spellings of numeric sectors. */
final class Labels {
  /** 3, +3, 3.0, -1.5, -3/2, and Julia's -3//2. */
  private static final Pattern HALF_INTEGER =
      Pattern.compile("([-+−]?)(\\d{1,12})(?:\\s*//?\\s*([12])|\\.([05])0*)?");

  private Labels() {}

  /** Twice the integer or half-integer that a label spells, if it spells one. */
  static OptionalLong twice(String label) {
    Matcher number = HALF_INTEGER.matcher(label);
    if (!number.matches()) {
      return OptionalLong.empty();
    }
    long digits = Long.parseLong(number.group(2));
    long twice = "2".equals(number.group(3)) ? digits : 2 * digits;
    twice += "5".equals(number.group(4)) ? 1 : 0;
    boolean negative = !number.group(1).isEmpty() && !number.group(1).equals("+");
    return OptionalLong.of(negative ? -twice : twice);
  }

  static String halfOf(int twice) {
    return twice % 2 == 0 ? Integer.toString(twice / 2) : twice + "/2";
  }

  static int residue(String label, int order, String symmetry) {
    long twice = twice(label).orElse(-1);
    if (twice < 0 || twice % 2 != 0 || twice / 2 >= order) {
      throw unknown(label, symmetry, order == 1 ? "just 0" : "0 to " + (order - 1));
    }
    return (int) (twice / 2);
  }

  static IllegalArgumentException unknown(String label, String symmetry, String known) {
    return new IllegalArgumentException(
        "%s has no sector \"%s\". Its labels are %s.".formatted(symmetry, label, known));
  }
}
