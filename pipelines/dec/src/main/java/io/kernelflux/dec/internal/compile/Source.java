package io.kernelflux.dec.internal.compile;

import io.kernelflux.ConstantArray;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/**
 * The text of one kernel while it is written. All names in it are made up here, and all numbers of
 * the user's are parameters, so no text of theirs becomes code and like formulas share a kernel.
 */
final class Source {
  private static final String HEADER =
      """
      // Generated from an expression: y is written from fields x, neighbours a and weights w.
      // Launch:  one index for each %s.
      // Layout:  %s
      // Races:   none. Row i writes only y[i], and no y is an x.
      """;

  private record Declared(String type, String name, Argument argument) {}

  private final Target target;
  private final int rows;
  private final Map<Object, Declared> parameters = new LinkedHashMap<>();
  private final Map<String, Integer> namesUsed = new HashMap<>();
  private final List<String> lines = new ArrayList<>();
  private Map<Object, String> variables = new HashMap<>();
  private String indent = "  ";
  private OptionalInt runs = OptionalInt.empty();
  private long bytesRead;
  private long bytesWritten;

  Source(Target target, int rows) {
    this.target = target;
    this.rows = rows;
  }

  /** The name of a parameter, which is added unless one was for this key. */
  String parameter(Object key, String type, String prefix, Argument argument) {
    return parameters
        .computeIfAbsent(key, added -> new Declared(type, fresh(prefix), argument))
        .name();
  }

  String read(Argument buffer, int length) {
    bytesRead += parameters.containsKey(buffer) ? 0 : (long) length * target.real().bytes();
    return parameter(buffer, "IN(REAL)", "x", buffer);
  }

  String written(Argument buffer) {
    bytesWritten += parameters.containsKey(buffer) ? 0 : (long) rows * target.real().bytes();
    return parameter(buffer, "OUT(REAL)", "y", buffer);
  }

  String table(ConstantArray<?> table) {
    boolean weights = table.type() == target.real();
    bytesRead += parameters.containsKey(table) ? 0 : (long) table.length() * table.type().bytes();
    return parameter(
        table,
        weights ? "IN(REAL)" : "IN(" + table.type() + ")",
        weights ? "w" : "a",
        new Argument.Fixed(table));
  }

  String number(Object key, double value) {
    return parameter(key, "REAL", "c", new Argument.Fixed(target.real(value)));
  }

  String count(Object key, int value) {
    return parameter(key, "int", "n", new Argument.Fixed(value));
  }

  /** A variable with this value. One that is in scope and has the same code is used again. */
  String let(String type, String code) {
    return once(code, () -> declare(type, code));
  }

  /** The variable in scope for this key, or else the one that the writer then leaves. */
  String once(Object key, Supplier<String> writer) {
    String variable = variables.get(key);
    if (variable == null) {
      variable = writer.get();
      variables.put(key, variable);
    }
    return variable;
  }

  /** A new variable, which may be assigned to. */
  String declare(String type, String code) {
    String name = fresh(type.equals("int") ? "j" : "v");
    line(type + " " + name + " = " + code + ";");
    return name;
  }

  String fresh(String prefix) {
    return prefix + (namesUsed.merge(prefix, 1, Integer::sum) - 1);
  }

  void line(String statement) {
    lines.add(indent + statement + "\n");
  }

  void block(String head, Runnable body) {
    Map<Object, String> outerVariables = variables;
    String outerIndent = indent;
    line(head + " {");
    variables = new HashMap<>(outerVariables);
    indent += "  ";
    body.run();
    variables = outerVariables;
    indent = outerIndent;
    line("}");
  }

  /** Writes code that only a share of the rows run. What it alone reads counts by that share. */
  void seldom(double share, Runnable code) {
    long before = bytesRead;
    code.run();
    bytesRead = before + Math.round(share * (bytesRead - before));
  }

  /** Gives the kernel an index for each of so many runs of rows, instead of each row. */
  void indexRuns(int count) {
    runs = OptionalInt.of(count);
  }

  int indices() {
    return runs.orElse(rows);
  }

  int statements() {
    return lines.size();
  }

  long bytesRead() {
    return bytesRead;
  }

  long bytesWritten() {
    return bytesWritten;
  }

  List<Argument> arguments() {
    return parameters.values().stream().map(Declared::argument).toList();
  }

  String finish() {
    String layout =
        target.sequential()
            ? "a row's entries lie side by side, or if few, a table apart."
            : "the first entries of all rows, then the second, and so on.";
    return HEADER.formatted(runs.isPresent() ? "run of rows" : "row", layout)
        + signature()
        + String.join("", lines)
        + "}\n";
  }

  private String signature() {
    return parameters.values().stream()
        .map(parameter -> parameter.type() + " " + parameter.name())
        .collect(Collectors.joining(", ", "KERNEL void dec_gather(", ") {\n"));
  }
}
