package io.kernelflux.dec.internal.formats;

import java.io.IOException;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Watches a line of any number of values, where the count cannot give a decimal comma away. A list
 * such as {@code 1,5,2,5} passes, but not two whole numbers that a comma joins and something else
 * parts from the rest, as in {@code 1,5 2,5}.
 */
final class DecimalCommas {
  private static final int LOOKAHEAD = 64;
  private static final String JOINT = ",[-+.\\d]";
  private static final Pattern JOINED = Pattern.compile(JOINT);
  private static final Pattern PAIR =
      Pattern.compile("[-+]?\\d++,\\d++([eE][-+]?\\d++)?+(?!\\.|" + JOINT + ")");

  private final Input input;
  private boolean inList;
  private String pair = "";
  private long values;

  DecimalCommas(Input input) {
    this.input = input;
  }

  /** Takes the line's next value. */
  double next() throws IOException {
    if (!inList && pair.isEmpty()) {
      String ahead = input.preview(LOOKAHEAD);
      Matcher found = PAIR.matcher(ahead);
      // What runs to the end of the preview may go on beyond it.
      pair = found.lookingAt() && found.end() < LOOKAHEAD - 1 ? found.group() : "";
    }
    double value = input.real("a value");
    inList = JOINED.matcher(input.preview(2)).matches();
    values++;
    return value;
  }

  /** Call it once the line has ended. */
  void refuseIfAmbiguous(long line) {
    if (!pair.isEmpty() && values > 2) {
      throw input.errorAt(
          line,
          "'%s' could be one number or two. Write decimals with a point, and part all values alike."
              .formatted(pair));
    }
  }
}
