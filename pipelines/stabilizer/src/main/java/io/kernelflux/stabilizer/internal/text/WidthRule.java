package io.kernelflux.stabilizer.internal.text;

import io.kernelflux.files.internal.Place;
import org.jspecify.annotations.Nullable;

/**
 * Dense rows fix the width, and sparse rows must fit in it. Padding a dense row instead would hide
 * a lost letter or a mistyped qubit number.
 */
final class WidthRule {
  private record Witness(Place place, int width, boolean leadingI) {}

  private @Nullable Witness firstDense;
  private @Nullable Witness widestSparse;

  /** Takes a dense row; {@code leadingI} says whether an {@code i} was read as its phase. */
  void checkDense(Place place, int width, boolean leadingI) {
    if (firstDense == null) {
      firstDense = new Witness(place, width, leadingI);
      checkSparseFits(place);
    } else if (width != firstDense.width()) {
      Witness row = new Witness(place, width, leadingI);
      throw place.error(
          "this row has %s, but the row at %s has %s. Dense rows must be equally long. %s",
          letters(row),
          where(firstDense),
          letters(firstDense),
          width < firstDense.width() ? wayOut(row, firstDense) : wayOut(firstDense, row));
    }
  }

  void checkSparse(Place place, int width) {
    if (widestSparse == null || width > widestSparse.width()) {
      widestSparse = new Witness(place, width, false);
      checkSparseFits(place);
    }
  }

  private void checkSparseFits(Place place) {
    if (firstDense != null && widestSparse != null && widestSparse.width() > firstDense.width()) {
      throw place.error(
          "the sparse row at %s names qubit %s, but the dense row at %s has only %s. Dense rows"
              + " fix the width, and qubits count from 0. %s",
          where(widestSparse),
          widestSparse.width() - 1,
          where(firstDense),
          letters(firstDense),
          wayOut(firstDense, widestSparse));
    }
  }

  private static String wayOut(Witness shorter, Witness longer) {
    if (shorter.leadingI() && shorter.width() + 1 == longer.width()) {
      return Problems.LEADING_I;
    }
    return shorter.place().line() == longer.place().line()
        ? "If these words are parts of one row, leave out what stands between them."
        : "Write _ or I for each qubit that a row leaves alone.";
  }

  private static String letters(Witness row) {
    return row.width() + (row.width() == 1 ? " letter" : " letters");
  }

  private static String where(Witness row) {
    return "line " + row.place().line() + ", column " + row.place().column();
  }
}
