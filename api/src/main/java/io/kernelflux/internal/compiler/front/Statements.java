package io.kernelflux.internal.compiler.front;

import io.kernelflux.internal.compiler.syntax.Preprocessor;
import io.kernelflux.internal.compiler.syntax.Token;
import io.kernelflux.internal.compiler.syntax.Tokens;
import io.kernelflux.internal.compiler.tree.Expr;
import io.kernelflux.internal.compiler.tree.Expr.Const;
import io.kernelflux.internal.compiler.tree.Expr.Read;
import io.kernelflux.internal.compiler.tree.Op;
import io.kernelflux.internal.compiler.tree.Stmt;
import io.kernelflux.internal.compiler.tree.Stmt.Assign;
import io.kernelflux.internal.compiler.tree.Stmt.Barrier;
import io.kernelflux.internal.compiler.tree.Stmt.Exit;
import io.kernelflux.internal.compiler.tree.Stmt.Label;
import io.kernelflux.internal.compiler.tree.Stmt.Stop;
import io.kernelflux.internal.compiler.tree.Type;
import io.kernelflux.internal.compiler.tree.Variable;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads the statements of one function's body. */
final class Statements {
  /** From this depth a chain of {@code else if} goes on flat, so that it may be of any length. */
  private static final int DEEPEST_CHAIN = 32;

  /** What a {@code break} or {@code continue} can name. Only a loop has a next turn. */
  record Target(
      @Nullable String name, boolean takesPlainBreak, Label end, @Nullable Label nextTurn) {}

  private final Parser parser;
  private final Tokens tokens;
  private final Code code;
  private final Expressions expressions;
  private final Declarations declarations;
  private final Variable result;
  private final Label end = new Label();
  private final Deque<Target> targets = new ArrayDeque<>();

  Statements(Parser parser, Variable result) {
    this.parser = parser;
    this.tokens = parser.tokens;
    this.code = parser.code;
    this.expressions = parser.expressions;
    this.declarations = new Declarations(parser);
    this.result = result;
  }

  /** Reads a body with its braces. */
  void readFunction() {
    Token[] closing = new Token[1];
    List<Stmt> body = code.apart(() -> closing[0] = readBraces());
    if (result.type != Type.VOID && Stmt.completes(body)) {
      throw closing[0].error(
          "the function can get here without returning its " + result.type + ".");
    }
    code.addBlock(end, body);
  }

  /** Reads a statement in a scope of its own, as the body of a loop or a branch. */
  List<Stmt> readBody(Target target) {
    targets.push(target);
    List<Stmt> body = readBranch();
    targets.pop();
    return body;
  }

  private List<Stmt> readBranch() {
    return code.apart(() -> parser.inScope(() -> read(null)));
  }

  private Token readBraces() {
    Token opening = tokens.expect("{");
    parser.inScope(
        () -> {
          while (!tokens.peek().is("}")) {
            if (tokens.atEnd()) {
              throw opening.error("this brace is never closed.");
            }
            read(null);
          }
        });
    return tokens.next();
  }

  private void read(@Nullable String label) {
    tokens.enter();
    boolean unroll = tokens.accept(Preprocessor.UNROLL);
    Token first = tokens.peek();
    switch (first.text()) {
      case "{" -> readBraces();
      case "if" -> readIf();
      case "for", "while", "do" -> new Loops(parser, this, label, unroll).read();
      case "switch" -> readSwitch();
      default -> {
        if (first.isName() && tokens.peek(1).is(":") && !Words.isReserved(first.text())) {
          readLabelled();
        } else {
          readSimple();
          tokens.expect(";");
        }
      }
    }
    tokens.leave();
  }

  private void readSimple() {
    Token first = tokens.peek();
    switch (first.text()) {
      case ";" -> {}
      case "break", "continue" -> readJump();
      case "return" -> readReturn();
      case "STOP" -> {
        tokens.next();
        code.add(new Stop());
      }
      case "BARRIER" -> {
        parser.requireGroups(tokens.next());
        code.addAll(parser.settings.lanes() > 1 ? List.of(new Barrier(first)) : List.of());
      }
      default -> readDeclarationOrEffects();
    }
  }

  void readDeclarationOrEffects() {
    if (!declarations.read()) {
      readEffects();
    }
  }

  void readEffects() {
    do {
      expressions.readEffects();
    } while (tokens.accept(","));
  }

  Expr readBracketedCondition() {
    tokens.expect("(");
    Expr condition = expressions.readCondition();
    tokens.expect(")");
    return condition;
  }

  private void readIf() {
    tokens.next();
    Expr condition = readBracketedCondition();
    List<Stmt> then = readBranch();
    code.addIf(condition, then, tokens.accept("else") ? readOtherwise() : List.of());
  }

  private List<Stmt> readOtherwise() {
    if (tokens.nesting() < DEEPEST_CHAIN) {
      return readBranch();
    }
    Label chainEnd = new Label();
    return code.apart(() -> code.addBlock(chainEnd, code.apart(() -> readFlatChain(chainEnd))));
  }

  /** Reads each {@code else if} as an {@code if} that leaves the chain, so that none nests. */
  private void readFlatChain(Label chainEnd) {
    while (tokens.accept("if")) {
      Expr condition = readBracketedCondition();
      List<Stmt> then = readBranch();
      if (Stmt.completes(then)) {
        then.add(new Exit(chainEnd));
      }
      code.addIf(condition, then, List.of());
      if (!tokens.accept("else")) {
        return;
      }
    }
    code.addAll(readBranch());
  }

  private void readLabelled() {
    String name = tokens.next().text();
    tokens.next();
    Target target = new Target(name, false, new Label(), null);
    targets.push(target);
    code.addBlock(target.end(), code.apart(() -> parser.inScope(() -> read(name))));
    targets.pop();
  }

  private void readJump() {
    Token word = tokens.next();
    String name = tokens.peek().isName() ? tokens.next().text() : null;
    for (Target target : targets) {
      Label label = word.is("break") ? target.end() : target.nextTurn();
      if (label != null && (name == null ? target.takesPlainBreak() : name.equals(target.name()))) {
        code.add(new Exit(label));
        return;
      }
    }
    throw word.error(
        word
            + (name == null
                ? " is not inside a loop."
                : " is not inside a loop called \"" + name + "\"."));
  }

  private void readReturn() {
    Token word = tokens.next();
    if (tokens.peek().is(";") != (result.type == Type.VOID)) {
      throw word.error(
          result.type == Type.VOID
              ? "this function returns no value."
              : "this function must return its " + result.type + ".");
    }
    if (result.type != Type.VOID) {
      code.add(new Assign(result, parser.operators.convert(expressions.read(), result.type, word)));
    }
    code.add(new Exit(end));
  }

  /** Finds the number of the case to enter, and then runs every case from that one on. */
  private void readSwitch() {
    Token word = tokens.next();
    tokens.expect("(");
    Expr selector = code.save(parser.operators.integer(expressions.read(), word));
    tokens.expect(")");
    tokens.expect("{");
    Target target = new Target(null, true, new Label(), null);
    Map<@Nullable Integer, List<Stmt>> cases = new LinkedHashMap<>();
    targets.push(target);
    parser.inScope(
        () -> {
          while (!tokens.accept("}")) {
            readCase(cases);
          }
          // A later case may be entered past an earlier one's declarations.
          parser.scope.ownValues().forEach(declarations::zero);
        });
    targets.pop();
    code.addBlock(target.end(), code.apart(() -> addCases(selector, cases, word)));
  }

  private void readCase(Map<@Nullable Integer, List<Stmt>> cases) {
    Token word = tokens.peek().is("default") ? tokens.next() : tokens.expect("case");
    Integer value = word.is("default") ? null : expressions.readConstant("a case");
    tokens.expect(":");
    if (cases.containsKey(value)) {
      throw word.error("this case is given twice.");
    }
    cases.put(
        value,
        code.apart(
            () -> {
              while (!tokens.peek().is("case")
                  && !tokens.peek().is("default")
                  && !tokens.peek().is("}")) {
                read(null);
              }
            }));
  }

  private void addCases(Expr selector, Map<@Nullable Integer, List<Stmt>> cases, Token at) {
    List<@Nullable Integer> values = new ArrayList<>(cases.keySet());
    Variable entry = Variable.scalar("entry", Type.INT, true);
    code.add(
        new Assign(
            entry, Const.of(cases.containsKey(null) ? values.indexOf(null) : values.size())));
    for (int number = 0; number < values.size(); number++) {
      Integer value = values.get(number);
      if (value != null) {
        Expr matches = parser.operators.binary(Op.EQUAL, selector, Const.of(value), at);
        code.addIf(matches, List.of(new Assign(entry, Const.of(number))), List.of());
      }
    }
    int number = 0;
    for (List<Stmt> body : cases.values()) {
      // With a default, the last case is sure to be entered unless an earlier one has left.
      boolean isSure = number == values.size() - 1 && cases.containsKey(null);
      Expr entered =
          isSure
              ? Const.of(true)
              : parser.operators.binary(Op.AT_MOST, new Read(entry), Const.of(number), at);
      code.addIf(entered, body, List.of());
      number++;
    }
  }
}
