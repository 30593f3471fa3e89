package io.kernelflux.internal.compiler.c;

import io.kernelflux.internal.compiler.tree.Divergence;
import io.kernelflux.internal.compiler.tree.Helper;
import io.kernelflux.internal.compiler.tree.Stmt;
import io.kernelflux.internal.compiler.tree.Stretches;
import io.kernelflux.internal.compiler.tree.Type;
import io.kernelflux.internal.compiler.tree.Unit;
import io.kernelflux.internal.compiler.tree.Variable;
import io.kernelflux.internal.compiler.tree.Variable.Storage;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/**
 * One kernel as a C function of a <em>virtual</em> group, or of an index, which an entry point
 * calls. Each helper is rendered once for each choice of address spaces that its arrays are given
 * in.
 */
final class Functions {
  final Names names;
  final boolean checked;
  final Divergence divergence;
  final Stretches stretches;

  /** Whether the body is cut into stretches, so that one lane of the device runs all lanes. */
  final boolean isCut;

  /** Where lanes tell each other of a fault. */
  final Variable anyFault = new Variable("anyFault", Type.INT, Storage.SHARED, true, 1);

  final List<String> lineDirectives;

  private final Unit unit;
  private final String prefix;
  private final boolean isAlone;
  private final boolean hasBarriers;
  private final List<Variable> shared = new ArrayList<>();
  private final Map<List<String>, String> instances = new HashMap<>();
  private final StringBuilder text = new StringBuilder();

  /**
   * Renders the kernel.
   *
   * @param isAlone whether its launch runs no other kernel, which could write what it reads
   * @param loopsOverLanes whether one lane of the device does the work of a whole group
   */
  Functions(Unit given, int number, boolean isAlone, boolean loopsOverLanes) {
    this.unit = prepared(given, loopsOverLanes);
    this.hasBarriers = !given.indexed();
    this.prefix = "kf" + number + "_";
    this.isAlone = isAlone;
    this.lineDirectives = given.source().lineDirectives();
    this.names = new Names(prefix);
    this.checked = unit.checked();
    this.divergence = Divergence.of(unit);
    this.stretches = new Stretches(divergence, body -> 0, 0);
    Stmt.variables(unit.body()).stream()
        .filter(each -> each.storage == Storage.SHARED)
        .forEach(shared::add);
    this.isCut = loopsOverLanes && stretches.areNeededIn(unit.body());
    if (Stmt.any(unit.body(), this::sharesFaults)) {
      shared.add(anyFault);
    }
    addKernel();
  }

  /**
   * Whether it is a loop that lanes must leave together, and that one's fault could make endless.
   */
  boolean sharesFaults(Stmt statement) {
    return checked
        && !isCut
        && statement instanceof Stmt.While loop
        && loop.counter() == null
        && loop.has(each -> each instanceof Stmt.Barrier);
  }

  private static Unit prepared(Unit given, boolean loopsOverLanes) {
    boolean loops = loopsOverLanes && given.indexed() && (given.checked() || given.hasAxes());
    Unit unit = loops ? IndexLoop.of(given) : given;
    return unit.checked()
        ? unit.with(Hoisting.apply(unit.body(), unit.parameters()), unit.helpers())
        : unit;
  }

  String text() {
    return text.toString();
  }

  Unit unit() {
    return unit;
  }

  /** A name of this kernel's own. */
  String name(String suffix) {
    return prefix + suffix;
  }

  boolean hasSharedMemory() {
    return !shared.isEmpty();
  }

  /** The declarations of what a launch is given, by name, in the order of its arguments. */
  Map<String, String> parameters() {
    Map<String, String> parameters = new LinkedHashMap<>();
    for (Variable parameter : unit.parameters()) {
      // Compilers move a restricted pointer's loads and stores across barriers.
      boolean isRestricted = isAlone && (!hasBarriers || !parameter.writable);
      String type =
          parameter.isArray()
              ? pointer("KF_GLOBAL", parameter) + (isRestricted ? " KF_RESTRICT" : "")
              : names.of(parameter.type);
      parameters.put(names.of(parameter), type);
    }
    List<String> sizes =
        unit.hasAxes()
            ? List.of("indices", "width", "height")
            : unit.indexed() ? List.of("indices") : List.of();
    sizes.forEach(size -> parameters.put(name(size), "int"));
    if (checked) {
      unit.parameters().stream()
          .filter(Variable::isArray)
          .forEach(array -> parameters.put(names.lengthOf(array), "long"));
      parameters.put(name("faults"), "KF_GLOBAL int*");
      parameters.put(name("ticket"), "int");
    }
    parameters.replaceAll((name, type) -> type + " " + name);
    return parameters;
  }

  /** The statement that runs one virtual group. The arguments are expressions. */
  String call(String group, String groups, String iteration, String control, String memory) {
    String first = "(" + group + " * " + unit.lanes() + " + kf_part)";
    List<String> arguments =
        new ArrayList<>(unit.indexed() ? List.of(first + " + LANE") : List.of(group, groups));
    arguments.addAll(List.of(iteration, control));
    arguments.addAll(hasSharedMemory() ? List.of(memory) : List.of());
    arguments.addAll(parameters().keySet());
    String call = name("body") + "(" + String.join(", ", arguments) + ");";
    // With all of its lanes a group has one part, and the compiler drops the loop.
    return unit.indexed()
        ? "for (int kf_part = 0; kf_part < %s; kf_part += LANES) if (LANE < %s - %s) %s"
            .formatted(unit.lanes(), name("indices"), first, call)
        : call;
  }

  String arrayDeclaration(Variable array) {
    return "KF_ALIGNED "
        + names.of(array.type)
        + " "
        + names.field(array)
        + "["
        + array.length
        + "];";
  }

  /** The name of the helper's function for arrays in these spaces, which is added if it is new. */
  String instance(Helper helper, List<String> spaces) {
    List<String> key = new ArrayList<>(spaces);
    key.add(helper.name());
    String known = instances.get(key);
    if (known != null) {
      return known;
    }
    Map<Variable, String> spaceOf = new HashMap<>();
    StringJoiner parameters = new StringJoiner(", ");
    for (Variable parameter : helper.parameters()) {
      if (parameter.isArray()) {
        spaceOf.put(parameter, spaces.get(spaceOf.size()));
        String length = checked ? ", long " + names.lengthOf(parameter) : "";
        parameters.add(
            pointer(spaces.get(spaceOf.size() - 1), parameter)
                + " "
                + names.of(parameter)
                + length);
      } else {
        parameters.add(names.of(parameter.type) + " " + names.of(parameter));
      }
    }
    if (checked) {
      parameters.add("kf_failure* kf_fault");
    }
    String name = names.fresh(helper.name());
    List<Stmt> statements =
        checked ? Hoisting.apply(helper.body(), helper.parameters()) : helper.body();
    String body = FunctionBody.render(this, helper.parameters(), spaceOf, statements);
    Variable result = helper.result();
    // A loop that only a fault ends leaves the result unset.
    String value = Stmt.assigned(helper.body()).contains(result) ? names.of(result) : "0";
    String end = result.type == Type.VOID ? "" : "  return " + value + ";\n";
    // PoCL 3.1 crashes if group memory is still used outside an entry point after inlining.
    String kind = spaces.contains("KF_LOCAL") ? "KF_BODY" : "FUNCTION";
    text.append(
        "%s %s %s(%s) {\n%s%s}\n"
            .formatted(kind, names.of(result.type), name, parameters, body, end));
    instances.put(key, name);
    return name;
  }

  private void addKernel() {
    List<String> parameters = new ArrayList<>();
    parameters.add(unit.indexed() ? "int kf_index" : "int kf_group, int kf_groups");
    parameters.add("int kf_iteration, KF_GLOBAL int* kf_control");
    if (hasSharedMemory()) {
      // OpenCL allows group memory only in an entry point, so it is a struct that is passed in.
      text.append("typedef struct {\n");
      shared.forEach(array -> text.append("  " + arrayDeclaration(array) + "\n"));
      text.append("} " + name("shared") + ";\n");
      parameters.add("KF_LOCAL " + name("shared") + "* kf_shared");
    }
    parameters.addAll(parameters().values());
    String axes =
        unit.hasAxes() ? "  KF_FIND_AXES(" + name("width") + ", " + name("height") + ")\n" : "";
    List<Stmt> statements = isCut ? stretches.cut(unit.body(), List.of()) : unit.body();
    String body =
        (isCut ? "" : "  int kf_lane = LANE;\n")
            + FunctionBody.render(this, unit.parameters(), Map.of(), statements);
    if (checked) {
      body =
          "  KF_BEGIN_CHECKS\n"
              + body
              + "  KF_END_CHECKS("
              + name("faults")
              + ", "
              + name("ticket")
              + ")\n";
    }
    text.append(
        "KF_BODY void %s(%s) {\n%s%s}\n"
            .formatted(name("body"), String.join(", ", parameters), axes, body));
  }

  private String pointer(String space, Variable array) {
    return space + (array.writable ? " " : " const ") + names.of(array.type) + "*";
  }
}
