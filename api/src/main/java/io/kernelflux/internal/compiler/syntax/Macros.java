package io.kernelflux.internal.compiler.syntax;

import io.kernelflux.internal.compiler.syntax.Token.Kind;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The macros that a source has defined so far. An error in an expansion points at the macro's use.
 */
final class Macros {
  private static final int MAX_DEPTH = 100;
  private static final int MAX_TOKENS = 2_000_000;

  private record Macro(@Nullable List<String> parameters, List<Token> body) {}

  private final Map<String, Macro> defined = new HashMap<>();
  private final Set<String> expanding = new HashSet<>();
  private int depth;
  private int made;

  boolean has(String name) {
    return defined.containsKey(name);
  }

  void undefine(String name) {
    defined.remove(name);
  }

  void define(Tokens line) {
    Token name = line.name("a macro's name");
    List<String> parameters = null;
    if (line.peek().column() == name.endColumn() && line.accept("(")) {
      parameters = new ArrayList<>();
      while (!line.accept(")")) {
        if (!parameters.isEmpty()) {
          line.expect(",");
        }
        parameters.add(line.name("a parameter's name").text());
      }
    }
    List<Token> body = new ArrayList<>();
    while (!line.atEnd()) {
      body.add(line.next());
    }
    defined.put(name.text(), new Macro(parameters, body));
  }

  List<Token> expand(List<Token> tokens) {
    if (defined.isEmpty() || tokens.isEmpty()) {
      return tokens;
    }
    made += tokens.size();
    if (++depth > MAX_DEPTH || made > MAX_TOKENS) {
      throw tokens.get(0).error("macros may nest 100 deep, and expand to 2 million words.");
    }
    List<Token> expanded = new ArrayList<>();
    for (int at = 0; at < tokens.size(); ) {
      // A macro with parameters is found at its bracket, since another may have made its name.
      boolean isCall = tokens.get(at).is("(") && !expanded.isEmpty();
      Token use = isCall ? expanded.get(expanded.size() - 1) : tokens.get(at);
      Macro macro = expanding.contains(use.text()) ? null : defined.get(use.text());
      if (macro == null || (macro.parameters() != null) != isCall) {
        expanded.add(tokens.get(at++));
        continue;
      }
      List<List<Token>> arguments = new ArrayList<>();
      if (isCall) {
        expanded.remove(expanded.size() - 1);
      }
      at = isCall ? readArguments(tokens, at, arguments) : at + 1;
      List<Token> body = substitute(use, macro, arguments);
      expanding.add(use.text());
      expanded.addAll(expand(body));
      expanding.remove(use.text());
    }
    depth--;
    return expanded;
  }

  /** Returns the position after the bracket that closes them. */
  private static int readArguments(List<Token> tokens, int open, List<List<Token>> arguments) {
    int start = open + 1;
    for (int at = open, brackets = 0; at < tokens.size(); at++) {
      Token token = tokens.get(at);
      brackets += token.is("(") ? 1 : token.is(")") ? -1 : 0;
      if ((brackets == 0 && at > open + 1) || (brackets == 1 && token.is(","))) {
        arguments.add(tokens.subList(start, at));
        start = at + 1;
      }
      if (brackets == 0) {
        return at + 1;
      }
    }
    throw tokens.get(open).error("this bracket is never closed.");
  }

  private List<Token> substitute(Token use, Macro macro, List<List<Token>> arguments) {
    List<String> parameters = macro.parameters() == null ? List.of() : macro.parameters();
    if (arguments.size() != parameters.size()) {
      throw use.error(
          "%s takes %d arguments, but has %d.".formatted(use, parameters.size(), arguments.size()));
    }
    List<Token> result = new ArrayList<>();
    List<Token> body = macro.body();
    for (int i = 0; i < body.size(); i++) {
      Token token = body.get(i);
      boolean joinsLeft = i > 0 && body.get(i - 1).is("##");
      boolean joinsRight = i + 1 < body.size() && body.get(i + 1).is("##");
      int parameter = parameters.indexOf(token.text());
      int first = result.size();
      if (parameter >= 0) {
        List<Token> argument = arguments.get(parameter);
        result.addAll(joinsLeft || joinsRight ? argument : expand(argument));
      } else if (!token.is("##")) {
        result.add(use.replacedBy(token.kind(), token.text()));
      }
      if (joinsLeft && first > 0 && first < result.size()) {
        Token left = result.get(first - 1);
        String joined = left.text() + result.remove(first).text();
        result.set(
            first - 1,
            left.replacedBy(
                left.kind() == Kind.NUMBER || left.isName() ? left.kind() : Kind.SYMBOL, joined));
      }
    }
    return result;
  }
}
