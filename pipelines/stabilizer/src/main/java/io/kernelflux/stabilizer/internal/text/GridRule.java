package io.kernelflux.stabilizer.internal.text;

import org.jspecify.annotations.Nullable;

/**
 * Refuses a table with one factor to a cell, as papers print them.
 *
 * <p>{@code X X} is two rows. But when several lines look like that and no row has a second factor,
 * each line was almost surely meant as one row, and the tableau would be silently wrong.
 */
final class GridRule {
  private boolean onlySingleFactors = true;
  private long previousLine;
  private @Nullable Place firstSplit;
  private long lastSplitLine;

  void note(Place place, int factors, boolean signed) {
    onlySingleFactors &= factors == 1;
    if (place.line() == previousLine && !signed) {
      lastSplitLine = place.line();
      if (firstSplit == null) {
        firstSplit = place;
      }
    }
    previousLine = place.line();
  }

  void check() {
    if (onlySingleFactors && firstSplit != null && lastSplitLine > firstSplit.line()) {
      throw firstSplit.error(
          "a blank or comma ends a row, so every letter here would be a row of its own. Write each"
              + " row without gaps, as XZ or X0*Z1. If they are separate rows, give each its own"
              + " line or a sign.");
    }
  }
}
