package io.kernelflux.internal.compiler.syntax;

import io.kernelflux.KernelCompileException;
import java.util.List;

/** A cursor over tokens that end with an {@code END}. It bounds the work of those who read them. */
public final class Tokens {
  private static final int MAX_NESTING = 200;
  private static final int MAX_READ = 2_000_000;

  /** A position to come back to. */
  public record Bookmark(List<Token> tokens, int index) {}

  private List<Token> tokens;
  private int index;
  private int nesting;
  private int read;

  public Tokens(List<Token> tokens) {
    this.tokens = tokens;
  }

  public Token peek() {
    return tokens.get(index);
  }

  public Token peek(int ahead) {
    return tokens.get(Math.min(index + ahead, tokens.size() - 1));
  }

  public boolean atEnd() {
    return peek().kind() == Token.Kind.END;
  }

  public Token next() {
    Token token = peek();
    if (++read > MAX_READ) {
      throw token.error("the kernel has over 2 million words and symbols, once it is written out.");
    }
    index += atEnd() ? 0 : 1;
    return token;
  }

  public boolean accept(String text) {
    boolean found = peek().is(text);
    if (found) {
      next();
    }
    return found;
  }

  /** What is missing is blamed on the place where it should be, which may be a line earlier. */
  public Token expect(String text) {
    if (peek().is(text)) {
      return next();
    }
    Token before = tokens.get(Math.max(index - 1, 0));
    String cause = "expected \"%s\", but found %s.".formatted(text, peek());
    throw before.line() < peek().line()
        ? before.source().error(before.line(), before.endColumn(), cause)
        : peek().error(cause);
  }

  public Token name(String what) {
    if (!peek().isName()) {
      throw unexpected(what);
    }
    return next();
  }

  public KernelCompileException unexpected(String what) {
    return peek().error("expected %s, but found %s.".formatted(what, peek()));
  }

  public Bookmark bookmark() {
    return new Bookmark(tokens, index);
  }

  public void moveTo(Bookmark bookmark) {
    tokens = bookmark.tokens();
    index = bookmark.index();
  }

  /** Call it before a recursive step, and {@link #leave} after. */
  public void enter() {
    if (++nesting > MAX_NESTING) {
      throw peek().error("statements, brackets and calls may nest at most 200 deep.");
    }
  }

  public int nesting() {
    return nesting;
  }

  public void leave() {
    nesting--;
  }
}
