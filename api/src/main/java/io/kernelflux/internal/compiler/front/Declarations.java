package io.kernelflux.internal.compiler.front;

import io.kernelflux.internal.compiler.syntax.Token;
import io.kernelflux.internal.compiler.syntax.Tokens;
import io.kernelflux.internal.compiler.tree.Expr;
import io.kernelflux.internal.compiler.tree.Expr.Const;
import io.kernelflux.internal.compiler.tree.Expr.Read;
import io.kernelflux.internal.compiler.tree.Stmt.Assign;
import io.kernelflux.internal.compiler.tree.Type;
import io.kernelflux.internal.compiler.tree.Variable;
import java.util.List;

/** Reads declarations of scalars and arrays. */
final class Declarations {
  static final int MAX_ARRAY_BYTES = 1 << 20;

  private final Parser parser;
  private final Tokens tokens;

  Declarations(Parser parser) {
    this.parser = parser;
    this.tokens = parser.tokens;
  }

  /** Reads one, up to its semicolon, if one begins here. */
  boolean read() {
    Token first = tokens.peek();
    if (first.is("ARRAY") || first.is("SHARED")) {
      readArray();
    } else if (first.is("const") || parser.scope.type(first.text()) != null) {
      readScalars();
    } else if (first.isName()
        && tokens.peek(1).isName()
        && parser.scope.value(first.text()) == null
        && !Words.isReserved(first.text())) {
      parser.typeOf(first); // Refuses it.
    } else {
      return false;
    }
    return true;
  }

  /** Gives a scalar variable the value 0. */
  void zero(Expr declared) {
    if (declared instanceof Read read && !read.variable().isArray()) {
      parser.code.add(
          new Assign(
              read.variable(), parser.operators.cast(Const.of(0), read.type(), tokens.peek())));
    }
  }

  private void readScalars() {
    boolean isConst = tokens.accept("const");
    Type type = parser.valueTypeOf(tokens.name("a type"));
    do {
      if (tokens.peek().is("[") || tokens.peek(1).is("[") || tokens.peek().is("*")) {
        throw tokens
            .peek()
            .error("an array is declared as ARRAY(T, name, N), and there are no pointers.");
      }
      Token name = tokens.name("a name");
      Read variable = new Read(Variable.scalar(name.text(), type, !isConst));
      if (!isConst && !tokens.peek().is("=")) {
        zero(variable);
        parser.scope.declare(name, variable);
        continue;
      }
      Token sign = tokens.expect("=");
      Expr value = parser.operators.convert(parser.expressions.read(), type, sign);
      boolean isKnown = isConst && value instanceof Const;
      parser.code.addAll(isKnown ? List.of() : List.of(new Assign(variable.variable(), value)));
      parser.scope.declare(name, isKnown ? value : variable);
    } while (tokens.accept(","));
  }

  private void readArray() {
    Token word = tokens.next();
    if (word.is("SHARED")) {
      parser.requireGroups(word);
    }
    tokens.expect("(");
    Type type = parser.elementTypeOf(tokens.name("a type"));
    tokens.expect(",");
    Token name = tokens.name("the array's name");
    tokens.expect(",");
    Token size = tokens.peek();
    int length = parser.expressions.readConstant("an array's length");
    tokens.expect(")");
    if (length < 1 || (long) length * type.bytes() > MAX_ARRAY_BYTES) {
      throw size.error(
          "an array has at least 1 element and at most 1 MiB, but this has %d.".formatted(length));
    }
    Variable.Storage storage =
        word.is("SHARED") ? Variable.Storage.SHARED : Variable.Storage.PRIVATE;
    parser.scope.declare(name, new Read(new Variable(name.text(), type, storage, true, length)));
  }
}
