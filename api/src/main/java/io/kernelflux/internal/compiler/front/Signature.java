package io.kernelflux.internal.compiler.front;

import io.kernelflux.internal.compiler.syntax.Lexer;
import io.kernelflux.internal.compiler.syntax.Source;
import io.kernelflux.internal.compiler.syntax.Token;
import io.kernelflux.internal.compiler.syntax.Tokens;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * The head of a source's {@code KERNEL} function, which can be read before its constants and types
 * are set.
 *
 * @param indexed whether it is an index kernel rather than a group kernel
 * @param hasAxes whether it uses {@code INDEX_X} or its kin, and so takes a width and a height
 * @param mayStop whether the source says {@code STOP} anywhere
 */
public record Signature(
    Token name, List<Parameter> parameters, boolean indexed, boolean hasAxes, boolean mayStop) {
  private static final Set<String> AXES = Set.of("INDEX_X", "INDEX_Y", "INDEX_Z");

  /** A scalar, or an array with the access that its function declares. */
  public enum Access {
    SCALAR,
    IN,
    OUT,
    INOUT
  }

  /** A parameter as it is written. */
  public record Parameter(Access access, Token type, Token name, boolean isConst) {}

  public static Signature read(Source source) {
    List<Token> all = Lexer.read(source);
    int start = -1;
    boolean indexed = false;
    boolean hasAxes = false;
    boolean mayStop = false;
    for (int at = 0; at < all.size(); at++) {
      Token token = all.get(at);
      if (token.is("KERNEL") && start >= 0) {
        throw token.error("a second KERNEL function. Give each its own source.");
      }
      start = token.is("KERNEL") ? at : start;
      indexed |= token.is("INDEX");
      hasAxes |= AXES.contains(token.text());
      mayStop |= token.is("STOP");
    }
    if (start < 0) {
      throw all.get(0).error("the source has no KERNEL function.");
    }
    Tokens tokens = new Tokens(all.subList(start + 1, all.size()));
    tokens.expect("void");
    Token name = tokens.name("the kernel's name");
    return new Signature(name, readParameters(tokens), indexed || hasAxes, hasAxes, mayStop);
  }

  /** Reads a list with its brackets. */
  static List<Parameter> readParameters(Tokens tokens) {
    List<Parameter> parameters = new ArrayList<>();
    tokens.expect("(");
    if (tokens.peek(1).is(")")) {
      tokens.accept("void");
    }
    while (!tokens.accept(")")) {
      if (!parameters.isEmpty() && !tokens.accept(",")) {
        throw tokens.unexpected("\",\" or \")\"");
      }
      parameters.add(readParameter(tokens));
    }
    return List.copyOf(parameters);
  }

  private static Parameter readParameter(Tokens tokens) {
    boolean isConst = tokens.accept("const");
    Token first = tokens.name("a parameter");
    boolean isArray = first.is("IN") || first.is("OUT") || first.is("INOUT");
    Token type = first;
    if (isArray) {
      tokens.expect("(");
      type = tokens.name("a type");
      Words.refuseIfForeign(type);
      tokens.expect(")");
    }
    Words.refuseIfForeign(type);
    if (!tokens.peek().isName() || tokens.peek(1).is("[")) {
      throw tokens
          .peek()
          .error(
              "cannot read this parameter. Write \"T name\", \"IN(T) name\", \"OUT(T) name\" or \"INOUT(T) name\".");
    }
    return new Parameter(
        isArray ? Access.valueOf(first.text()) : Access.SCALAR, type, tokens.next(), isConst);
  }
}
