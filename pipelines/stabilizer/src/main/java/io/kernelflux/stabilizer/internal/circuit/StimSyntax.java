package io.kernelflux.stabilizer.internal.circuit;

import io.kernelflux.files.internal.Cursor;
import io.kernelflux.files.internal.Words;
import java.io.IOException;
import java.util.regex.Pattern;

/** Tags and numbers, which Stim spells alike in circuits and in error models. */
public final class StimSyntax {
  private static final int LONGEST_TAG = 1 << 16;

  /** In a tag, a backslash and a letter of {@link #ESCAPES} stand for the character here. */
  private static final String ESCAPED = "]\\\r\n";

  private static final String ESCAPES = "CBrn";
  private static final Pattern NUMBER =
      Pattern.compile("[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?");

  private StimSyntax() {}

  /** Takes the tag in brackets, if there is one. In it, '#' starts no comment. */
  public static String readTag(Words words, Cursor cursor) throws IOException {
    if (!words.take('[')) {
      return "";
    }
    StringBuilder tag = new StringBuilder();
    for (; cursor.peek() != ']'; cursor.advance()) {
      int next = cursor.peek();
      if (Cursor.endsLine(next) || tag.length() >= LONGEST_TAG) {
        throw words.error("this tag has no ']' on its line, within 65,536 characters.");
      }
      tag.appendCodePoint(next == '\\' ? readEscape(words, cursor) : next);
    }
    cursor.advance();
    return tag.toString();
  }

  public static double readNumber(Words words) throws IOException {
    String number = words.word("a number");
    if (!NUMBER.matcher(number).matches()) {
      throw words.unexpected("a number");
    }
    return Double.parseDouble(number);
  }

  /** Appends a tag in brackets, unless it is empty. */
  public static void appendTag(StringBuilder text, String tag) {
    if (tag.isEmpty()) {
      return;
    }
    text.append('[');
    for (int at = 0; at < tag.length(); at++) {
      int escape = ESCAPED.indexOf(tag.charAt(at));
      text.append(escape < 0 ? tag.charAt(at) : "\\" + ESCAPES.charAt(escape));
    }
    text.append(']');
  }

  /** Appends numbers in parentheses, unless there are none. */
  public static void appendNumbers(StringBuilder text, double[] numbers) {
    for (int at = 0; at < numbers.length; at++) {
      text.append(at == 0 ? "(" : ", ").append(spelled(numbers[at]));
    }
    text.append(numbers.length == 0 ? "" : ")");
  }

  /** Digits that read back as the same number, with no ".0" after a whole one. */
  static String spelled(double value) {
    String digits = Double.toString(value);
    return digits.endsWith(".0")
        ? digits.substring(0, digits.length() - 2)
        : digits.replace(".0E", "E").replace('E', 'e');
  }

  private static char readEscape(Words words, Cursor cursor) throws IOException {
    cursor.advance();
    int escape = ESCAPES.indexOf(cursor.peek());
    if (escape < 0) {
      throw words.error("a backslash in a tag begins \\B for itself, \\C for ']', \\r or \\n.");
    }
    return ESCAPED.charAt(escape);
  }
}
