package io.kernelflux.internal.compiler.front;

import io.kernelflux.KernelCompileException;
import io.kernelflux.internal.compiler.front.Signature.Access;
import io.kernelflux.internal.compiler.syntax.Preprocessor;
import io.kernelflux.internal.compiler.syntax.Token;
import io.kernelflux.internal.compiler.syntax.Tokens;
import io.kernelflux.internal.compiler.syntax.Tokens.Bookmark;
import io.kernelflux.internal.compiler.tree.Divergence;
import io.kernelflux.internal.compiler.tree.Expr;
import io.kernelflux.internal.compiler.tree.Expr.Apply;
import io.kernelflux.internal.compiler.tree.Expr.Call;
import io.kernelflux.internal.compiler.tree.Expr.Const;
import io.kernelflux.internal.compiler.tree.Expr.Read;
import io.kernelflux.internal.compiler.tree.Folding;
import io.kernelflux.internal.compiler.tree.Helper;
import io.kernelflux.internal.compiler.tree.LiveRanges;
import io.kernelflux.internal.compiler.tree.Stmt;
import io.kernelflux.internal.compiler.tree.Stmt.Assign;
import io.kernelflux.internal.compiler.tree.Stmt.Barrier;
import io.kernelflux.internal.compiler.tree.Stmt.Stop;
import io.kernelflux.internal.compiler.tree.Type;
import io.kernelflux.internal.compiler.tree.Unit;
import io.kernelflux.internal.compiler.tree.Variable;
import io.kernelflux.internal.compiler.tree.Variable.Storage;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Reads a source's constants and functions, and holds what the readers of their parts share. */
public final class Parser {
  private static final int MAX_PARAMETERS_OF_HELPER = 100;
  private static final int MAX_PRIVATE_BYTES_IN_GROUP = 4 << 20;

  final Settings settings;
  final Tokens tokens;
  final Code code = new Code();
  final Operators operators;
  final Expressions expressions;
  final Calls calls;
  final Set<Variable> updatedAtomically = new HashSet<>();
  Scope scope;

  private final Signature signature;
  private final List<Helper> helpers = new ArrayList<>();

  private Parser(Settings settings, Signature signature, Tokens tokens) {
    this.settings = settings;
    this.signature = signature;
    this.tokens = tokens;
    this.operators = new Operators(code, signature.indexed());
    this.expressions = new Expressions(this);
    this.calls = new Calls(this);
    this.scope = builtIns();
    settings.types().forEach(scope::define);
    settings.constants().forEach((name, value) -> scope.define(name, constant(value)));
  }

  /**
   * The kernel's tree.
   *
   * @throws KernelCompileException with the place and the cause
   */
  public static Unit parse(Settings settings, Signature signature) {
    Set<String> defined = new HashSet<>(settings.constants().keySet());
    defined.add("LANES");
    List<Token> tokens =
        Preprocessor.run(
            settings.source(),
            defined,
            line -> new Parser(settings, signature, line).readDirectiveCondition());
    return new Parser(settings, signature, new Tokens(tokens)).readSource();
  }

  /** A new scope with only the language's own names. */
  Scope builtIns() {
    Scope names = new Scope(null);
    names.define("true", Const.of(true));
    names.define("false", Const.of(false));
    names.define("INFINITY", constant(Float.POSITIVE_INFINITY));
    names.define("NAN", constant(Float.NaN));
    List<Variable> given =
        signature.indexed()
            ? List.of(
                Variable.INDEX,
                Variable.INDEX_X,
                Variable.INDEX_Y,
                Variable.INDEX_Z,
                Variable.ITERATION)
            : List.of(Variable.GROUP, Variable.GROUPS, Variable.ITERATION);
    given.forEach(variable -> names.define(variable.name, new Read(variable)));
    if (!signature.indexed()) {
      names.define("LANES", Const.of(settings.lanes()));
      names.define("LANE", settings.lanes() == 1 ? Const.of(0) : new Read(Variable.LANE));
    }
    return names;
  }

  void inScope(Runnable reader) {
    Scope around = scope;
    scope = new Scope(around);
    reader.run();
    scope = around;
  }

  /** Reads a function's body, which sees only this scope. */
  void readBody(Scope parameters, Variable result) {
    Scope around = scope;
    scope = parameters;
    new Statements(this, result).readFunction();
    scope = around;
  }

  void requireGroups(Token word) {
    if (signature.indexed()) {
      throw word.error(word.text() + " is for group kernels, but this one uses INDEX.");
    }
  }

  Type typeOf(Token word) {
    Type type = scope.type(word.text());
    if (type == null) {
      Words.refuseIfForeign(word);
      throw word.error(
          word
              + " is no type. The types are boolean, byte, short, int, long, float, double, bits512, REAL and those of withType.");
    }
    return type;
  }

  Type valueTypeOf(Token word) {
    if (word.is("void")) {
      throw word.error("only a function can be void.");
    }
    return typeOf(word);
  }

  Type elementTypeOf(Token word) {
    if (word.is("bits512")) {
      throw word.error("there are no arrays of bits512. Use longs, with load512 and store512.");
    }
    return valueTypeOf(word);
  }

  private boolean readDirectiveCondition() {
    Token start = tokens.peek();
    if (!(expressions.readCondition() instanceof Const known && tokens.atEnd())) {
      throw start.error("a directive's condition must be one constant expression.");
    }
    return known.asLong() != 0;
  }

  private Unit readSource() {
    Unit unit = null;
    while (!tokens.atEnd()) {
      Token first = tokens.peek();
      if (first.is("const")) {
        if (!code.apart(() -> new Declarations(this).read()).isEmpty()) {
          throw first.error("outside a function, a value must be a constant.");
        }
      } else if (tokens.accept("FUNCTION")) {
        readHelper();
      } else if (unit == null && tokens.accept("KERNEL")) {
        unit = readKernel();
      } else if (!tokens.accept(";")) {
        Words.refuseIfForeign(first);
        throw tokens.unexpected("KERNEL, FUNCTION or const");
      }
    }
    if (unit == null) {
      throw signature.name().error("the preprocessor has left out the KERNEL function.");
    }
    requireRoom(unit);
    return withWholeBarriers(unit);
  }

  /**
   * Refuses a barrier that only some lanes could reach. Before it does, it tries again with each
   * unrelated use of a variable apart.
   */
  private static Unit withWholeBarriers(Unit unit) {
    try {
      Divergence.of(unit);
      return unit;
    } catch (KernelCompileException suspected) {
      Unit split = unit.with(LiveRanges.split(unit.body()), unit.helpers());
      Divergence.of(split);
      return split;
    }
  }

  private Unit readKernel() {
    tokens.expect("void");
    Token name = tokens.name("the kernel's name");
    Scope inner = new Scope(scope);
    List<Signature.Parameter> written = Signature.readParameters(tokens);
    if (!describe(written).equals(describe(signature.parameters()))) {
      throw name.error("a macro may not change a kernel's parameters.");
    }
    List<Variable> parameters = declare(written, Storage.BUFFER, inner);
    List<Stmt> body =
        code.apart(() -> readBody(inner, Variable.scalar("result", Type.VOID, false)));
    // Lanes and indices share the arguments, so each changes a copy of its own.
    Set<Variable> assigned = Stmt.assigned(body);
    parameters.replaceAll(
        parameter -> {
          if (!assigned.contains(parameter)) {
            return parameter;
          }
          Variable argument = Variable.scalar(parameter.name, parameter.type, false);
          body.add(0, new Assign(parameter, new Read(argument)));
          return argument;
        });
    return new Unit(
        settings.source(),
        parameters,
        body,
        List.copyOf(helpers),
        signature.indexed(),
        signature.hasAxes(),
        settings.lanes(),
        settings.checked());
  }

  private void readHelper() {
    Variable result = Variable.scalar("result", typeOf(tokens.name("a type")), false);
    Token name = tokens.name("the function's name");
    if (scope.function(name.text()) != null || Words.isReserved(name.text())) {
      throw name.error(name + " is already taken. Functions cannot be overloaded.");
    }
    Scope outer = scope;
    Scope inner = new Scope(outer);
    List<Variable> parameters = declare(Signature.readParameters(tokens), Storage.REFERENCE, inner);
    Bookmark start = tokens.bookmark();
    inner.define(name.text(), new Scope.Function(null, false, start, outer));
    List<Stmt> body = code.apart(() -> readBody(inner, result));
    Set<Variable> atomic = new HashSet<>(parameters);
    atomic.retainAll(updatedAtomically);
    Helper helper =
        new Helper(name.text(), parameters, result, body, Stmt.any(body, Parser::writes), atomic);
    boolean isInlined = needsItsCaller(helper);
    helpers.addAll(isInlined ? List.of() : List.of(helper));
    // What is declared later stays out of the scope in which an inlined body is read again.
    scope = new Scope(outer);
    scope.define(name.text(), new Scope.Function(helper, isInlined, start, outer));
  }

  private List<Variable> declare(
      List<Signature.Parameter> parameters, Storage arrays, Scope inner) {
    List<Variable> variables = new ArrayList<>();
    for (Signature.Parameter parameter : parameters) {
      String name = parameter.name().text();
      Token type = parameter.type();
      Variable variable =
          parameter.access() == Access.SCALAR
              ? Variable.scalar(name, valueTypeOf(type), !parameter.isConst())
              : new Variable(name, elementTypeOf(type), arrays, parameter.access() != Access.IN, 0);

      inner.declare(parameter.name(), new Read(variable));
      variables.add(variable);
    }
    return variables;
  }

  /** Whether it uses the group or the launch, or could not be a method on the JVM as it is. */
  private static boolean needsItsCaller(Helper helper) {
    boolean needs =
        helper.result().type == Type.BITS || helper.parameters().size() > MAX_PARAMETERS_OF_HELPER;
    for (Variable parameter : helper.parameters()) {
      needs |= parameter.type == Type.BITS;
    }
    for (Variable variable : Stmt.variables(helper.body())) {
      needs |= variable.storage == Storage.GIVEN || variable.storage == Storage.SHARED;
    }
    return needs
        || Stmt.any(helper.body(), each -> each instanceof Barrier || each instanceof Stop);
  }

  private static boolean writes(Stmt statement) {
    Expr effect = statement.expression();
    return effect instanceof Call call
        ? call.helper().writes()
        : effect instanceof Apply apply
            && apply.op().writes()
            && apply.array().storage != Storage.PRIVATE;
  }

  /**
   * Too much would overflow the stack of an OpenCL CPU, which ends the process. The indices of a
   * checked kernel take turns with one set of arrays there.
   */
  private void requireRoom(Unit unit) {
    Set<Variable> variables = Stmt.variables(unit.body());
    unit.helpers().forEach(helper -> variables.addAll(Stmt.variables(helper.body())));
    long own = 0;
    long shared = 0;
    for (Variable variable : variables) {
      long bytes = (long) variable.length * variable.type.bytes();
      own += variable.storage == Storage.PRIVATE ? bytes : 0;
      shared += variable.storage == Storage.SHARED ? bytes : 0;
    }
    if (Math.max(own, shared) > Declarations.MAX_ARRAY_BYTES
        || own * (unit.indexed() && unit.checked() ? 1 : unit.lanes())
            > MAX_PRIVATE_BYTES_IN_GROUP) {
      throw signature
          .name()
          .error(
              "the SHARED arrays may take 1 MiB, and the ARRAYs 1 MiB in a lane and 4 MiB in a group. These take %d bytes, and %d in each of %d lanes."
                  .formatted(shared, own, unit.lanes()));
    }
  }

  private static List<String> describe(List<Signature.Parameter> parameters) {
    List<String> words = new ArrayList<>();
    parameters.forEach(each -> words.addAll(List.of(each.access().name(), each.type().text())));
    return words;
  }

  private static Const constant(Number value) {
    Type type =
        value instanceof Integer
            ? Type.INT
            : value instanceof Long ? Type.LONG : value instanceof Float ? Type.FLOAT : Type.DOUBLE;
    return Folding.as(type, value);
  }
}
