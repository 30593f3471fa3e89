package io.kernelflux.internal.compiler.syntax;

import io.kernelflux.internal.compiler.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.List;

/**
 * Cuts a source into tokens. Any character is one, since a skipped {@code #if} may hold anything.
 */
public final class Lexer {
  /** Longest first. */
  private static final List<String> LONG_SYMBOLS =
      List.of(
          ">>>= >>> <<= >>= << >> <= >= == != && || ++ -- += -= *= /= %= &= |= ^= ##".split(" "));

  private final Source source;
  private final String text;
  private final List<Token> tokens = new ArrayList<>();
  private int at;
  private int line = 1;
  private int lineStart;
  private boolean lineIsEmpty = true;
  private boolean inDirective;

  private Lexer(Source source) {
    this.source = source;
    this.text = source.text();
  }

  /** All tokens, the last of which is an {@code END}. */
  public static List<Token> read(Source source) {
    Lexer lexer = new Lexer(source);
    while (lexer.at < lexer.text.length()) {
      lexer.step();
    }
    lexer.endLine();
    Token last = lexer.tokens.isEmpty() ? null : lexer.tokens.get(lexer.tokens.size() - 1);
    lexer.tokens.add(
        new Token(
            Kind.END,
            "",
            source,
            last == null ? 1 : last.line(),
            last == null ? 1 : last.endColumn()));
    return lexer.tokens;
  }

  public static boolean isName(String word) {
    return !word.isEmpty() && !isDigit(word.charAt(0)) && word.chars().allMatch(Lexer::isNamePart);
  }

  private void step() {
    char c = text.charAt(at);
    if (c == '\n') {
      endLine();
      skipTo(at + 1);
    } else if (Character.isWhitespace(c) || Character.isSpaceChar(c)) {
      at++;
    } else if (c == '\\' && charAt(at + 1) == '\n') {
      skipTo(at + 2);
    } else if (c == '/' && charAt(at + 1) == '/') {
      int end = text.indexOf('\n', at);
      at = end < 0 ? text.length() : end;
    } else if (c == '/' && charAt(at + 1) == '*') {
      int end = text.indexOf("*/", at + 2);
      if (end < 0) {
        throw source.error(line, at - lineStart + 1, "this comment has no end.");
      }
      skipTo(end + 2);
    } else if (isDigit(c) || (c == '.' && isDigit(charAt(at + 1)))) {
      take(Kind.NUMBER, numberEnd());
    } else if (c == '\'' && charAt(characterEnd() - 1) == c && charAt(characterEnd() - 2) != '\n') {
      take(Kind.NUMBER, characterEnd());
    } else if (isNamePart(c)) {
      take(Kind.NAME, nameEnd());
    } else if (c == '#' && lineIsEmpty) {
      inDirective = true;
      take(Kind.DIRECTIVE, at + 1);
    } else {
      take(Kind.SYMBOL, symbolEnd());
    }
  }

  private int characterEnd() {
    return at + (charAt(at + 1) == '\\' ? 4 : 3);
  }

  private int nameEnd() {
    int end = at;
    while (isNamePart(charAt(end))) {
      end++;
    }
    return end;
  }

  private int numberEnd() {
    String exponents = text.regionMatches(true, at, "0x", 0, 2) ? "pP" : "eE";
    int end = at + 1;
    for (char c = charAt(end); ; c = charAt(++end)) {
      boolean isSign = (c == '+' || c == '-') && exponents.indexOf(charAt(end - 1)) >= 0;
      if (!isNamePart(c) && c != '.' && !isSign) {
        return end;
      }
    }
  }

  private int symbolEnd() {
    if ("<>=&|+-#".indexOf(charAt(at + 1)) >= 0) {
      for (String symbol : LONG_SYMBOLS) {
        if (text.startsWith(symbol, at)) {
          return at + symbol.length();
        }
      }
    }
    return at + Character.charCount(text.codePointAt(at));
  }

  private void take(Kind kind, int end) {
    tokens.add(new Token(kind, text.substring(at, end), source, line, at - lineStart + 1));
    lineIsEmpty = false;
    at = end;
  }

  private void endLine() {
    if (inDirective) {
      take(Kind.LINE_END, at);
    }
    inDirective = false;
    lineIsEmpty = true;
  }

  private void skipTo(int end) {
    for (; at < end; at++) {
      if (text.charAt(at) == '\n') {
        if (line == Source.MAX_LINES) {
          throw source.error(line, 1, "a kernel's source may have at most 65,535 lines.");
        }
        line++;
        lineStart = at + 1;
      }
    }
  }

  private char charAt(int index) {
    return index < text.length() ? text.charAt(index) : '\0';
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }

  /** Letters beyond ASCII are safe, since no renderer copies a name as it is. */
  private static boolean isNamePart(int c) {
    return isDigit(c) || c == '_' || c == '$' || Character.isLetter(c);
  }
}
