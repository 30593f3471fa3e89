package io.kernelflux.stabilizer.internal.text;

/** What has stood between the last word of Pauli text and the next. */
final class Gap {
  private static final int COMMA = 1;
  private static final int SEMICOLON = 2;
  private static final int QUOTE = 4;

  private int marks;
  private int cellEnds;
  private int depth;
  private boolean endsGroup = true;

  void add(int separator) {
    switch (separator) {
      case ',', ';' -> {
        marks |= separator == ',' ? COMMA : SEMICOLON;
        cellEnds++;
      }
      case '\t' -> cellEnds++;
      case '"', '\'', '`', '\u2018', '\u2019', '\u201C', '\u201D' -> marks |= QUOTE;
      case '[', '(', '{' -> depth++;
      case ']', ')', '}' -> {
        depth = Math.max(0, depth - 1);
        endsGroup = true;
      }
      case '\n', '\r' -> {
        // After a comma, a list in brackets goes on in the next line.
        endsGroup |= depth == 0 || (marks & COMMA) == 0;
        cellEnds = 0;
      }
      default -> {}
    }
  }

  /** A word has been read. */
  void clear() {
    marks = 0;
    cellEnds = 0;
    endsGroup = false;
  }

  /** Whether the next word is the first of a line, or comes after a closing bracket. */
  boolean endsGroup() {
    return endsGroup;
  }

  /** Equal for gaps that have the same punctuation, whatever their blanks. */
  int punctuation() {
    return marks;
  }

  boolean isBlank() {
    return marks == 0;
  }

  boolean hasQuote() {
    return (marks & QUOTE) != 0;
  }

  boolean isInBrackets() {
    return depth > 0;
  }

  /** The commas, semicolons and tabs on the next word's line. */
  int cellEnds() {
    return cellEnds;
  }
}
