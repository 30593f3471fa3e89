package io.kernelflux.files.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.FileFormatException;
import java.io.IOException;
import java.util.Arrays;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Cuts text into words, for every format that is made of them. It holds one word, so a line may
 * have any length. Blanks of any kind part words, and {@code #} starts a comment.
 */
public class Words {
  private static final int MAX_QUOTED = 40;
  private static final int MAX_DIGITS = 18;
  private static final int LONGEST_CHARACTER = 4;

  /** What a character means. */
  public enum Role {
    LETTER,
    SEPARATOR,
    /** Ends a word, and begins the next. */
    MARK,
    /** Ends a line's words: a line break, or the start of a comment. */
    ENDING,
    /** Joins its line to the next if it comes last, and is a letter elsewhere. */
    JOINER
  }

  protected final Cursor cursor;
  private final int longest;

  /** By byte. Beyond ASCII, the whole character has to decide. */
  private final @Nullable Role[] roles = new Role[256];

  private int length;
  private long line = 1;
  private long column = 1;

  /** A word of more than {@code longest} bytes is an error. */
  public Words(Cursor cursor, int longest) {
    this.cursor = cursor;
    this.longest = longest;
    Arrays.fill(roles, 0, 128, Role.LETTER);
    define(Role.SEPARATOR, " \t\f");
    define(Role.ENDING, "\r\n#");
  }

  /** Shortens a text, and makes it safe for a terminal. */
  public static String quote(String text) {
    String shown = text.length() > MAX_QUOTED ? text.substring(0, MAX_QUOTED) + "..." : text;
    return "'" + shown.replaceAll("\\p{C}", "?") + "'";
  }

  public final void define(Role role, String asciiCharacters) {
    for (int i = 0; i < asciiCharacters.length(); i++) {
      roles[asciiCharacters.charAt(i)] = role;
    }
  }

  /** Moves to the next word of this line, if it has one. */
  public final boolean hasWordOnLine() throws IOException {
    while (cursor.buffered(LONGEST_CHARACTER) > 0) {
      Role role = roleAt(0);
      if (role == Role.SEPARATOR) {
        int next = cursor.byteAt(0);
        cursor.advance();
        passed(next);
      } else if (role == Role.JOINER) {
        cursor.skipLine();
      } else if (role == Role.ENDING) {
        return false;
      } else {
        blameHere();
        return true;
      }
    }
    return false;
  }

  /** Moves to the next word on any line, if there is one. */
  public final boolean hasWord() throws IOException {
    while (!hasWordOnLine()) {
      if (cursor.peek() == Cursor.END) {
        return false;
      }
      skipLine();
    }
    return true;
  }

  /** Moves just past the end of this line. */
  public void skipLine() throws IOException {
    cursor.skipLine();
  }

  /** Takes the character if it is the next thing on this line. */
  public final boolean take(char mark) throws IOException {
    boolean found = hasWordOnLine() && cursor.byteAt(0) == mark;
    cursor.skip(found ? 1 : 0);
    return found;
  }

  /** Takes the next word of this line, which is {@code what} to the reader of an error. */
  public void takeWord(String what) throws IOException {
    if (!hasWordOnLine()) {
      blameHere();
      throw error(
          cursor.peek() == Cursor.END
              ? "the file ends where %s should be. It may be cut short.".formatted(what)
              : "the line ends where %s should be.".formatted(what));
    }
    int most = Math.min(longest + 1, cursor.buffered(longest + LONGEST_CHARACTER));
    byte[] bytes = cursor.array();
    int start = cursor.index();
    int end = 1;
    while (end < most
        && (roles[bytes[start + end] & 0xFF] == Role.LETTER || roleAt(end) == Role.LETTER)) {
      end++;
    }
    length = end;
    cursor.skip(end);
    if (end > longest) {
      throw error(
          "expected %s, but found a word of over %d bytes: %s."
              .formatted(what, longest, quotedWord()));
    }
  }

  public final String word(String what) throws IOException {
    takeWord(what);
    return lastWord();
  }

  /** Takes a whole number. */
  public final long integer(String what) throws IOException {
    takeWord(what);
    return parseInteger(what, length);
  }

  /** The word just taken. Like all that refer to it, this is valid until the cursor is used. */
  public final String lastWord() {
    return new String(cursor.array(), cursor.index() - length, length, UTF_8);
  }

  public final String quotedWord() {
    return quote(lastWord());
  }

  /** Blames the word just taken. */
  public final FileFormatException unexpected(String what) {
    return error("expected %s, but found %s.".formatted(what, quotedWord()));
  }

  /** Where the latest word begins. */
  public final Place place() {
    return new Place(cursor.place().source(), line, column);
  }

  public FileFormatException error(String problem) {
    return place().error(problem);
  }

  /** Fills the template in the same way in every locale. */
  @SuppressWarnings("AnnotateFormatMethod")
  public final FileFormatException error(String template, Object... values) {
    return error(String.format(Locale.ROOT, template, values));
  }

  /** Is told the first byte of each separator that has been passed. */
  protected void passed(int separator) {}

  /** The bytes of the word just taken. */
  protected final int length() {
    return length;
  }

  /** Parses the first bytes of the word just taken. */
  protected final long parseInteger(String what, int bytes) {
    int first = cursor.byteAt(-length);
    int start = first == '-' || first == '+' ? 1 : 0;
    long value = 0;
    for (int i = start; i < bytes; i++) {
      int digit = cursor.byteAt(i - length) - '0';
      if (digit < 0 || digit > 9) {
        throw unexpected(what);
      }
      value = 10 * value + digit;
    }
    if (start >= bytes) {
      throw unexpected(what);
    }
    if (bytes - start > MAX_DIGITS) {
      throw error("%s is too large for %s.".formatted(quotedWord(), what));
    }
    return first == '-' ? -value : value;
  }

  private Role roleAt(int offset) {
    Role role = roles[cursor.byteAt(offset) & 0xFF];
    if (role == null) {
      // Text pasted from a page has other spaces, and joined files have byte-order marks inside.
      int c = cursor.characterAt(offset);
      return Cursor.isBlank(c) || c == 0xFEFF ? Role.SEPARATOR : Role.LETTER;
    }
    return role == Role.JOINER && !Cursor.endsLine(cursor.byteAt(offset + 1) & 0xFF)
        ? Role.LETTER
        : role;
  }

  private void blameHere() {
    line = cursor.line();
    column = cursor.column();
  }
}
