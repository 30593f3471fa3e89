package io.kernelflux.internal.compiler.syntax;

import io.kernelflux.internal.compiler.syntax.Token.Kind;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Carries out {@code #define}, {@code #if} and their kin. No vendor's macro is ever defined, so
 * every device gets the same branch.
 */
public final class Preprocessor {
  /** The token that stands for {@code #pragma unroll}. */
  public static final String UNROLL = "#pragma unroll";

  /** An {@code #if} that has not ended. */
  private static final class Choice {
    final Token start;
    boolean active;
    boolean settled;
    boolean asksForVendor;

    Choice(Token start, boolean reachable) {
      this.start = start;
      this.settled = !reachable;
    }
  }

  private final Set<String> constants;
  private final Predicate<Tokens> condition;
  private final Macros macros = new Macros();
  private final Deque<Choice> open = new ArrayDeque<>();
  private final List<Token> result = new ArrayList<>();

  /** The vendors whose macros the source has tested: true for OpenCL, false for CUDA. */
  private final Set<Boolean> vendors = new HashSet<>();

  private @Nullable Token onlyForVendors;

  private Preprocessor(Set<String> constants, Predicate<Tokens> condition) {
    this.constants = constants;
    this.condition = condition;
  }

  /**
   * The tokens that the parser reads.
   *
   * @param constants the names that count as defined beside the macros
   * @param condition evaluates an expression of numbers and those names
   */
  public static List<Token> run(Source source, Set<String> constants, Predicate<Tokens> condition) {
    return new Preprocessor(constants, condition).run(Lexer.read(source));
  }

  private List<Token> run(List<Token> tokens) {
    int start = 0;
    for (int at = 0; at < tokens.size(); at++) {
      Token token = tokens.get(at);
      if (token.kind() == Kind.DIRECTIVE || token.kind() == Kind.END) {
        result.addAll(isActive() ? macros.expand(tokens.subList(start, at)) : List.of());
        start = at + 1;
      } else if (token.kind() == Kind.LINE_END) {
        List<Token> line = new ArrayList<>(tokens.subList(start, at));
        line.add(token.replacedBy(Kind.END, ""));
        obey(new Tokens(line));
        start = at + 1;
      }
    }
    if (!open.isEmpty()) {
      throw open.element().start.error("this has no #endif.");
    }
    // With a branch for each vendor and no #else, the code would silently do nothing.
    if (onlyForVendors != null && vendors.size() > 1) {
      throw onlyForVendors.error(
          "no vendor's macro is defined, so this needs an #else. For vendor code, see Kernel.vendor.");
    }
    result.add(tokens.get(tokens.size() - 1));
    return result;
  }

  private boolean isActive() {
    return open.isEmpty() || open.element().active;
  }

  private void obey(Tokens line) {
    Token directive = line.next();
    switch (directive.text()) {
      case "if", "ifdef", "ifndef" -> {
        open.push(new Choice(directive, isActive()));
        branch(directive, line);
      }
      case "elif", "else" -> branch(directive, line);
      case "endif" -> {
        Choice choice = innermost(directive);
        onlyForVendors = choice.asksForVendor && !choice.settled ? choice.start : onlyForVendors;
        open.pop();
      }
      default -> {
        if (isActive()) {
          obeyUnconditional(directive, line);
        }
      }
    }
  }

  private void obeyUnconditional(Token directive, Tokens line) {
    switch (directive.text()) {
      case "define" -> macros.define(line);
      case "undef" -> macros.undefine(line.name("a macro's name").text());
      case "pragma" -> {
        if (line.accept("unroll") && !line.accept("1")) {
          result.add(directive.replacedBy(Kind.SYMBOL, UNROLL));
        }
      }
      case "error" -> throw directive.error("the source says that this is an error.");
      default ->
          throw directive.error(
              "the directives are #define, #undef, #if, #ifdef, #ifndef, #elif, #else, #endif, #pragma and #error.");
    }
  }

  private void branch(Token directive, Tokens line) {
    Choice choice = innermost(directive);
    choice.active =
        !choice.settled
            && switch (directive.text()) {
              case "ifdef" -> isDefined(line.name("a macro's name"), choice);
              case "ifndef" -> !isDefined(line.name("a macro's name"), choice);
              case "else" -> true;
              default -> holds(line, choice);
            };
    choice.settled |= choice.active;
  }

  private boolean holds(Tokens line, Choice choice) {
    List<Token> terms = new ArrayList<>();
    while (!line.atEnd()) {
      Token term = line.next();
      if (term.is("defined")) {
        boolean bracketed = line.accept("(");
        term =
            term.replacedBy(
                Kind.NUMBER, isDefined(line.name("a macro's name"), choice) ? "1" : "0");
        if (bracketed) {
          line.expect(")");
        }
      }
      terms.add(term);
    }
    List<Token> known = new ArrayList<>();
    for (Token term : macros.expand(terms)) {
      boolean isUnknown = term.isName() && !isDefined(term, choice);
      known.add(isUnknown ? term.replacedBy(Kind.NUMBER, term.is("true") ? "1" : "0") : term);
    }
    known.add(line.peek());
    return condition.test(new Tokens(known));
  }

  private boolean isDefined(Token name, Choice choice) {
    boolean isOpenCls = name.text().startsWith("__OPENCL") || name.text().startsWith("cl_");
    if (isOpenCls || name.text().startsWith("__CUDA") || name.text().startsWith("__NV")) {
      choice.asksForVendor = true;
      vendors.add(isOpenCls);
    }
    return macros.has(name.text()) || constants.contains(name.text());
  }

  private Choice innermost(Token directive) {
    if (open.isEmpty()) {
      throw directive.error("this has no #if.");
    }
    return open.element();
  }
}
