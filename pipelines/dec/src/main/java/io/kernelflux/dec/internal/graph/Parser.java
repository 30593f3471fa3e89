package io.kernelflux.dec.internal.graph;

import io.kernelflux.dec.ExpressionException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Reads this grammar by recursive descent, to a bounded depth.
 *
 * <pre>
 * whole   = sum [ ("&lt;" | "&lt;=" | "&gt;" | "&gt;=" | "==" | "!=") sum ]
 * sum     = product { ("+" | "-") product }
 * product = factor { ("*" | "/") factor }
 * factor  = "-" factor | base [ ("^" | "**") factor ]
 * base    = number | name | name "(" whole { "," whole } ")" | "(" whole ")"
 * </pre>
 */
public final class Parser {
  /** What a term is. An operator with one operand is the minus sign. */
  public enum Kind {
    NUMBER,
    FIELD,
    OPERATOR,
    FUNCTION
  }

  /**
   * One entry of an expression in postfix order, so that no reader needs to recurse.
   *
   * @param text its digits, name or symbol
   * @param arity how many of the values before it are its operands
   * @param position where it begins in the expression's text
   */
  public record Term(Kind kind, String text, int arity, int position) {}

  /**
   * How tightly an expression's outermost operator binds, which tells when an operand needs
   * brackets.
   */
  public enum Binding {
    COMPARISON,
    SUM,
    PRODUCT,
    FACTOR,
    BASE;

    /** From the last term, which is the outermost. */
    public static Binding of(Term last) {
      if (last.kind() != Kind.OPERATOR) {
        return BASE;
      }
      return switch (last.text()) {
        case "+", "-" -> last.arity() == 1 ? FACTOR : SUM;
        case "*", "/" -> PRODUCT;
        case "^" -> FACTOR;
        default -> COMPARISON;
      };
    }
  }

  public static final Pattern NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*+");
  private static final Pattern NUMBER =
      Pattern.compile("(?:\\d++\\.?+\\d*+|\\.\\d++)(?:[eE][-+]?\\d++)?");
  private static final Pattern COMPARISON = Pattern.compile("[<>]=?|[=!]=");
  private static final Pattern POWER = Pattern.compile("\\^|\\*\\*");
  private static final int MAX_DEPTH = 200;
  private static final int MAX_TERMS = 4096;
  private static final int MAX_WORD = 256;

  private final String text;
  private final List<Term> terms = new ArrayList<>();
  private int position;
  private int depth;

  private Parser(String text) {
    this.text = text;
  }

  public static List<Term> parse(String text) {
    Parser parser = new Parser(text);
    parser.whole();
    if (parser.peek() >= 0) {
      throw parser.expected("an operator or the end");
    }
    return List.copyOf(parser.terms);
  }

  private void whole() {
    sum();
    String comparison = word(COMPARISON);
    if (comparison == null) {
      return;
    }
    int at = position - comparison.length();
    sum();
    add(Kind.OPERATOR, comparison, 2, at);
    String another = word(COMPARISON);
    if (another != null) {
      throw error(
          "comparisons do not chain. Multiply them, as in (0 < u) * (u < 1).",
          position - another.length());
    }
  }

  private void sum() {
    chain('+', '-', this::product);
  }

  private void product() {
    chain('*', '/', this::factor);
  }

  private void chain(char one, char other, Runnable operand) {
    operand.run();
    while (peek() == one || peek() == other) {
      int at = position++;
      operand.run();
      add(Kind.OPERATOR, text.substring(at, at + 1), 2, at);
    }
  }

  private void factor() {
    int first = peek();
    int at = position;
    if (depth++ > MAX_DEPTH) {
      throw error("it is nested more than " + MAX_DEPTH + " deep. Evaluate it in parts.", at);
    }
    if (first == '-') {
      position++;
      factor();
      add(Kind.OPERATOR, "-", 1, at);
    } else {
      power(at);
    }
    depth--;
  }

  private void power(int start) {
    if (accept('(')) {
      whole();
      close("an operator or \")\"");
    } else {
      atom(start);
    }
    String symbol = word(POWER);
    if (symbol != null) {
      int at = position - symbol.length();
      factor();
      add(Kind.OPERATOR, "^", 2, at);
    }
  }

  private void atom(int at) {
    String number = word(NUMBER);
    if (number != null) {
      add(Kind.NUMBER, number, 0, at);
      return;
    }
    String name = word(NAME);
    if (name == null) {
      throw expected("a number, a name or \"(\"");
    }
    int arguments = 0;
    if (accept('(')) {
      do {
        whole();
        arguments++;
      } while (accept(','));
      close("an operator, \",\" or \")\"");
    }
    add(arguments == 0 ? Kind.FIELD : Kind.FUNCTION, name, arguments, at);
  }

  private @Nullable String word(Pattern pattern) {
    if (peek() < 0) {
      return null;
    }
    Matcher matcher = pattern.matcher(text).region(position, text.length());
    if (!matcher.lookingAt()) {
      return null;
    }
    if (matcher.end() - position > MAX_WORD) {
      throw error("a name or a number has at most " + MAX_WORD + " characters.", position);
    }
    position = matcher.end();
    return matcher.group();
  }

  private void close(String alternatives) {
    if (!accept(')')) {
      throw expected(alternatives);
    }
  }

  private boolean accept(char symbol) {
    boolean found = peek() == symbol;
    position += found ? 1 : 0;
    return found;
  }

  /** Skips white space, and returns the next character or -1. */
  private int peek() {
    while (position < text.length() && isSpace(text.charAt(position))) {
      position++;
    }
    return position < text.length() ? text.codePointAt(position) : -1;
  }

  /** Text that was pasted from a document may have spaces that do not break, or a BOM. */
  private static boolean isSpace(char c) {
    return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF';
  }

  private void add(Kind kind, String word, int arity, int at) {
    if (terms.size() == MAX_TERMS) {
      throw error(
          "it has more than " + MAX_TERMS + " names, numbers and operators. Evaluate it in parts.",
          at);
    }
    terms.add(new Term(kind, word, arity, at));
  }

  private ExpressionException expected(String what) {
    int next = peek();
    String found =
        next < 0
            ? "the end"
            : next > ' ' && next <= '~' ? "\"" + (char) next + "\"" : "U+%04X".formatted(next);
    return error("expected " + what + ", but found " + found + ".", position);
  }

  private ExpressionException error(String reason, int at) {
    return new ExpressionException(reason, text, at);
  }
}
