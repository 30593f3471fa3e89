package io.kernelflux.stabilizer.internal.text;

import io.kernelflux.files.internal.Place;
import org.jspecify.annotations.Nullable;

/**
 * Refuses a text whose words could be rows, but could as well be the parts of a row on each line. A
 * word is certain to begin a row only if it is the first of its line, or has a sign or quotes.
 */
final class Readings {
  /** How a word is spelled. */
  enum Spelling {
    DENSE,
    /** Single letters with separators between them, which count as one word. */
    LETTERS_APART,
    /** One sparse term, such as {@code Z0}. */
    TERM,
    /** Sparse terms joined by {@code *}. */
    PRODUCT;

    boolean isSparse() {
      return this == TERM || this == PRODUCT;
    }
  }

  private Spelling previous = Spelling.DENSE;
  private long words;
  private long groups;
  private long wordsInGroup;
  private long wordsInFirstGroup;
  private boolean unevenGroups;
  private long doubtfulWords;
  private @Nullable Place firstDoubtful;
  private boolean doubtfulIsSparse;

  /** As in {@code Z0 Z1}, which is doubtful even as the only line. */
  private boolean doubtfulAlone;

  /** As in {@code ZZI III}, which no list of commas explains. */
  private boolean doubtfulInAnyGroup;

  /** Takes a word, and the gap before it. */
  void add(Spelling word, boolean signed, Gap gap, Place place) {
    if (gap.endsGroup() || gap.hasQuote()) {
      endGroup();
      groups++;
    } else if (!signed && word.isSparse() == previous.isSparse()) {
      boolean terms = word == Spelling.TERM && previous == Spelling.TERM;
      boolean apart = word == Spelling.LETTERS_APART || previous == Spelling.LETTERS_APART;
      doubtfulAlone |= gap.isBlank() && (terms || apart);
      doubtfulInAnyGroup |= gap.isBlank() || terms;
      if (doubtfulWords++ == 0) {
        firstDoubtful = place;
        doubtfulIsSparse = word.isSparse();
      }
    }
    previous = word;
    words++;
    wordsInGroup++;
  }

  void requireOnlyOne() {
    endGroup();
    if (firstDoubtful != null
        && (doubtfulAlone || (groups > 1 && (doubtfulInAnyGroup || !unevenGroups)))) {
      long joined = words - doubtfulWords;
      throw firstDoubtful.error(
          "this word could begin a row or continue one, so the text is either %,d rows, one for"
              + " each word, or %,d %s, one for each line. For a row a word, put each on its"
              + " own line or in its own quotes. For a row a line, %s.",
          words,
          joined,
          joined == 1 ? "row" : "rows",
          doubtfulIsSparse
              ? "join its terms with *, as in Z0*Z1"
              : "leave out the blanks and commas inside it");
    }
  }

  private void endGroup() {
    if (groups == 1) {
      wordsInFirstGroup = wordsInGroup;
    }
    unevenGroups |= wordsInGroup != wordsInFirstGroup;
    wordsInGroup = 0;
  }
}
