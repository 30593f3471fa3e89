package io.kernelflux.stabilizer.internal.circuit;

import io.kernelflux.FileFormatException;
import java.io.IOException;
import java.io.Reader;

/** Cuts Stim's text into words and marks. It holds one word, so a line may have any length. */
final class Tokens {
  private static final int END = -1;
  private static final int LONGEST_WORD = 64;

  private final Reader in;
  private final String source;
  private final char[] buffer = new char[1 << 13];
  private final StringBuilder word = new StringBuilder();
  private int position;
  private int limit;
  private long line = 1;
  private long column = 1;
  private long tokenColumn = 1;

  Tokens(Reader in, String source) {
    this.in = in;
    this.source = source;
  }

  long line() {
    return line;
  }

  /** Goes to the next token, on any line, and tells whether there is one. */
  boolean seekToken() throws IOException {
    while (!lineHasMore()) {
      int ending = peek();
      if (ending == END) {
        return false;
      }
      advance();
      if (ending == '\r' && peek() == '\n') {
        advance();
      }
      line++;
      column = 1;
    }
    return true;
  }

  /** Skips blanks and any comment, and tells whether a token follows on this line. */
  boolean lineHasMore() throws IOException {
    while (isBlank(peek())) {
      advance();
    }
    if (peek() == '#') {
      while (!endsLine(peek())) {
        advance();
      }
    }
    if (endsLine(peek())) {
      return false;
    }
    tokenColumn = column;
    return true;
  }

  /** Takes the mark if it is the next thing on this line. */
  boolean take(char mark) throws IOException {
    boolean found = lineHasMore() && peek() == mark;
    if (found) {
      advance();
    }
    return found;
  }

  /** Skips the rest of a tag, in which '#' is no comment. */
  void skipTag() throws IOException {
    for (; peek() != ']'; advance()) {
      if (endsLine(peek())) {
        throw error("this tag has no ']' on its line.");
      }
    }
    advance();
  }

  /** Reads a name, which ends where a tag begins. */
  String name() throws IOException {
    return read('[').toString();
  }

  /** Reads a target or a number, or else one mark. It is valid until the next call. */
  CharSequence word() throws IOException {
    return read(' ');
  }

  /** An error at the latest token. */
  FileFormatException error(String problem) {
    return new FileFormatException(source, line, tokenColumn, problem);
  }

  private CharSequence read(char alsoEnds) throws IOException {
    word.setLength(0);
    int next = peek();
    do {
      if (Character.isISOControl(next)) {
        throw error("character U+%04X is not text. Is this a .stim file?".formatted(next));
      }
      if (word.length() == LONGEST_WORD) {
        throw error("a word has at most %s characters: '%s...'.".formatted(LONGEST_WORD, word));
      }
      word.append((char) next);
      advance();
      next = peek();
    } while (next != alsoEnds && !endsWord(next));
    return word;
  }

  private int peek() throws IOException {
    if (position == limit) {
      position = 0;
      limit = in.read(buffer);
    }
    return limit == END ? END : buffer[position];
  }

  private void advance() {
    position++;
    column++;
  }

  private static boolean endsWord(int c) {
    return switch (c) {
      case '#', '(', ')', '{', '}', ',' -> true;
      default -> isBlank(c) || endsLine(c);
    };
  }

  /** Text pasted from a page has other spaces, and joined files have byte-order marks inside. */
  private static boolean isBlank(int c) {
    return c == ' ' || c == '\t' || (c > 0x7F && (Character.isSpaceChar(c) || c == 0xFEFF));
  }

  private static boolean endsLine(int c) {
    return c == '\n' || c == '\r' || c == END;
  }
}
