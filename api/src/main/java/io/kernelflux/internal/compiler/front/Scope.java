package io.kernelflux.internal.compiler.front;

import io.kernelflux.internal.compiler.syntax.Token;
import io.kernelflux.internal.compiler.syntax.Tokens.Bookmark;
import io.kernelflux.internal.compiler.tree.Expr;
import io.kernelflux.internal.compiler.tree.Helper;
import io.kernelflux.internal.compiler.tree.Type;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What names stand for, in one pair of braces and those around it. */
final class Scope {
  /**
   * A {@code FUNCTION}. One that is inlined is read again at each call, from its body's start and
   * in the scope that it was defined in, so that each call has variables of its own.
   *
   * @param helper its tree, or null while that is being read
   */
  record Function(@Nullable Helper helper, boolean isInlined, Bookmark body, Scope outer) {}

  private final @Nullable Scope outer;
  private final Map<String, Expr> values = new HashMap<>();
  private final Map<String, Type> types = new HashMap<>(0);
  private final Map<String, Function> functions = new HashMap<>(0);

  Scope(@Nullable Scope outer) {
    this.outer = outer;
  }

  void declare(Token name, Expr value) {
    if (Words.isReserved(name.text()) || type(name.text()) != null) {
      throw name.error(name + " is a word of the language, so it cannot be a name.");
    }
    if (values.putIfAbsent(name.text(), value) != null) {
      throw name.error(name + " is already declared.");
    }
  }

  void define(String name, Expr value) {
    values.put(name, value);
  }

  void define(String name, Type type) {
    types.put(name, type);
  }

  void define(String name, Function function) {
    functions.put(name, function);
  }

  /** The values that were declared here, and not around it. */
  Collection<Expr> ownValues() {
    return values.values();
  }

  @Nullable Expr value(String name) {
    return find(name, scope -> scope.values);
  }

  @Nullable Type type(String name) {
    Type named = Type.named(name);
    return named != null ? named : find(name, scope -> scope.types);
  }

  @Nullable Function function(String name) {
    return find(name, scope -> scope.functions);
  }

  private <T> @Nullable T find(
      String name, java.util.function.Function<Scope, Map<String, T>> table) {
    for (Scope scope = this; scope != null; scope = scope.outer) {
      T found = table.apply(scope).get(name);
      if (found != null) {
        return found;
      }
    }
    return null;
  }
}
