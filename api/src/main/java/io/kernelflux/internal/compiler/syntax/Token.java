package io.kernelflux.internal.compiler.syntax;

import io.kernelflux.KernelCompileException;

/** A word, number or symbol, and where it stands. */
public record Token(Kind kind, String text, Source source, int line, int column) {
  /** {@code LINE_END} is only given after a directive, whose {@code #} is a {@code DIRECTIVE}. */
  public enum Kind {
    NAME,
    NUMBER,
    SYMBOL,
    DIRECTIVE,
    LINE_END,
    END
  }

  public boolean is(String expected) {
    return text.equals(expected);
  }

  public boolean isName() {
    return kind == Kind.NAME;
  }

  public KernelCompileException error(String cause) {
    return source.error(line, column, cause);
  }

  /** Another token in this one's place. */
  public Token replacedBy(Kind otherKind, String otherText) {
    return new Token(otherKind, otherText, source, line, column);
  }

  int endColumn() {
    return column + text.length();
  }

  @Override
  public String toString() {
    return kind == Kind.END ? "the end" : '"' + text + '"';
  }
}
