package io.kernelflux.internal.compiler.front;

import io.kernelflux.internal.compiler.syntax.Lexer;
import io.kernelflux.internal.compiler.syntax.Source;
import io.kernelflux.internal.compiler.syntax.Token;
import io.kernelflux.internal.compiler.syntax.Tokens;
import io.kernelflux.internal.compiler.tree.Expr;
import io.kernelflux.internal.compiler.tree.Expr.Const;
import io.kernelflux.internal.compiler.tree.Expr.Read;
import io.kernelflux.internal.compiler.tree.Type;
import io.kernelflux.internal.compiler.tree.Variable;
import io.kernelflux.internal.spi.Resources;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Sums, scans and ballots over a group. They are written in the kernel language, and inlined. */
final class Collectives {
  private static final List<String> NAMES =
      List.of("groupSum", "groupMin", "groupMax", "groupScan", "groupBallot");

  /** Beside a slot for each lane: one for a result, and one for each block of 32 lanes. */
  private static final int SPARE_SLOTS = 33;

  private final Parser parser;

  /** The group memory that all calls for one type share. */
  private final Map<Type, Variable> slots = new HashMap<>();

  Collectives(Parser parser) {
    this.parser = parser;
  }

  static boolean has(String name) {
    return NAMES.contains(name);
  }

  Expr call(Token name, Expr argument) {
    parser.requireGroups(name);
    boolean isBallot = name.is("groupBallot");
    Expr given = isBallot ? parser.operators.cast(argument, Type.BOOLEAN, name) : argument;
    Expr value = parser.code.simple(parser.operators.number(given, name));
    int length = parser.settings.lanes() + SPARE_SLOTS;
    Scope scope = parser.builtIns();
    scope.define("T", value.type());
    scope.define("value", value);
    scope.define("kind", Const.of(NAMES.indexOf(name.text())));
    scope.define(
        "slots",
        new Read(
            slots.computeIfAbsent(
                value.type(),
                type -> new Variable("slots", type, Variable.Storage.SHARED, true, length))));
    String file =
        isBallot ? "ballot.kernel" : name.is("groupScan") ? "scan.kernel" : "reduce.kernel";
    // Its tokens stand where the call does, so that an error names the user's line.
    List<Token> body = new ArrayList<>();
    for (Token token : Lexer.read(Source.of(file, Resources.read(Collectives.class, file)))) {
      body.add(name.replacedBy(token.kind(), token.text()));
    }
    return parser.calls.inline(
        new Tokens(body).bookmark(), scope, isBallot ? Type.LONG : value.type());
  }
}
