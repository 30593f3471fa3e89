package io.kernelflux.cli.dec;

import io.kernelflux.cli.common.Blocking;
import io.kernelflux.cli.common.SeparateOutputs;
import io.kernelflux.cli.common.Source;
import io.kernelflux.cli.common.Streams;
import io.kernelflux.dec.Dec;
import io.kernelflux.dec.Expression;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.FieldFiles;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.VtkFiles;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The mesh and the fields of a {@code dec} command. */
final class DecInput {
  private static final String DEFINE = "--define";
  private static final Map<String, Field.Function> COORDINATES =
      Map.of("x", (x, y, z) -> x, "y", (x, y, z) -> y, "z", (x, y, z) -> z);

  @Parameters(paramLabel = "MESH", description = MeshSource.HELP)
  private String mesh = "-";

  @Option(
      names = "--field",
      paramLabel = "NAME:TYPE=FILE",
      description =
          "A field, with a value or vector a line, or from a .vtu; may be repeated. TYPE is"
              + " primal0..3, dual0..3, primalvector or dualvector.")
  private List<Binding> files = new ArrayList<>();

  @Option(
      names = DEFINE,
      paramLabel = "NAME=EXPR",
      description =
          "A field computed from earlier ones, and from the coordinates x, y and z; may be"
              + " repeated.")
  private List<Binding> definitions = new ArrayList<>();

  @Spec(Spec.Target.MIXEE)
  private CommandSpec command = CommandSpec.create();

  private record Declaration(String name, FieldType type, Path file) {
    static Declaration of(Binding option) {
      String[] parts = option.name().split(":", 2);
      if (parts.length < 2) {
        throw new IllegalArgumentException(
            "--field needs NAME:TYPE=FILE, such as u:primal0=u.txt, but %s has no type."
                .formatted(option.name()));
      }
      return new Declaration(
          parts[0].strip(), FieldType.parse(parts[1].strip()), Path.of(option.value()));
    }

    /** Picks the file's field of this name, or else its only one of this type. */
    Field among(Map<String, Field> stored) {
      List<Field> fitting =
          (stored.containsKey(name) ? Stream.of(stored.get(name)) : stored.values().stream())
              .filter(field -> field.type() == type)
              .toList();
      if (fitting.size() != 1) {
        List<String> all =
            stored.entrySet().stream().map(e -> e.getKey() + ":" + e.getValue().type()).toList();
        throw new IllegalArgumentException(
            "%s has no field %s:%s. Its fields are %s.".formatted(file, name, type, all));
      }
      return fitting.get(0);
    }
  }

  /** Keeps the fields' files from the outputs, but for those of the result's own type. */
  void keepFieldsUnlike(Optional<FieldType> result) {
    List<Path> unlike =
        declarations().stream()
            .filter(field -> !result.equals(Optional.of(field.type())))
            .map(Declaration::file)
            .toList();
    SeparateOutputs.keep(command, unlike);
  }

  /** Reads the mesh, once all that can be checked without it has been. */
  Mesh readMesh(Streams streams) {
    Set<String> names = new HashSet<>();
    declarations().forEach(field -> requireNewName(field.name(), names));
    for (Binding definition : definitions) {
      requireNewName(definition.name(), names);
      definition.withExpression(DEFINE, Expression::fields);
    }
    Stream<String> sources = Stream.concat(Stream.of(mesh), files.stream().map(Binding::value));
    if (sources.filter("-"::equals).count() > 1) {
      throw new IllegalArgumentException("Only one input can be standard input.");
    }
    SeparateOutputs.keep(command, MeshSource.filesOf(mesh));
    return MeshSource.read(mesh, streams);
  }

  /**
   * Returns the type of every field, with no file read and nothing computed. The options' names
   * hide the mesh's own.
   */
  Map<String, FieldType> types(Mesh on) {
    Map<String, FieldType> types = new LinkedHashMap<>(on.fieldTypes());
    Map<String, FieldType> known = new LinkedHashMap<>(types);
    COORDINATES.keySet().forEach(axis -> known.put(axis, FieldType.PRIMAL0));
    for (Declaration field : declarations()) {
      types.put(field.name(), field.type());
      known.put(field.name(), field.type());
    }
    for (Binding definition : definitions) {
      FieldType type =
          definition.withExpression(
              DEFINE,
              formula ->
                  formula.isNumber(on.dimension(), known)
                      ? FieldType.PRIMAL0
                      : formula.type(on.dimension(), known));
      types.put(definition.name(), type);
      known.put(definition.name(), type);
    }
    return types;
  }

  /** Reads the fields that come from files. */
  Map<String, Field> readFields(Mesh on, Streams streams) {
    Map<String, Field> fields = new LinkedHashMap<>();
    for (Declaration field : declarations()) {
      fields.put(
          field.name(),
          field.file().toString().matches("(?i).*\\.vt[ukp](\\.gz)?")
              ? field.among(Source.await(VtkFiles.read(field.file(), on, streams::note)))
              : Source.read(
                  field.file(),
                  streams,
                  (in, name) -> FieldFiles.read(in, name, on, field.type(), streams::note),
                  (file, progress) -> FieldFiles.read(file, on, field.type(), streams::note)));
    }
    return fields;
  }

  /** Adds the fields that are computed, and the mesh's own fields and regions that are used. */
  void define(Map<String, Field> fields, Mesh on, Dec dec, List<Expression> uses) {
    for (Binding definition : definitions) {
      Expression formula = Expression.parse(definition.value());
      Map<String, Field> known = new HashMap<>(fields);
      COORDINATES.forEach(
          (axis, coordinate) ->
              known.computeIfAbsent(axis, unused -> Field.atVertices(on, coordinate)));
      addFromMesh(known, on, List.of(formula));
      fields.put(definition.name(), evaluate(formula, known, on, dec));
    }
    addFromMesh(fields, on, uses);
  }

  /** A number is taken at every vertex. */
  private static Field evaluate(Expression formula, Map<String, Field> known, Mesh on, Dec dec) {
    Map<String, FieldType> types = new HashMap<>();
    known.forEach((name, field) -> types.put(name, field.type()));
    return formula.isNumber(on.dimension(), types)
        ? Field.constant(on, FieldType.PRIMAL0, Blocking.await(dec.evaluateNumber(formula, known)))
        : Blocking.await(dec.evaluate(formula, known));
  }

  /** Adds those of x, y and z that are used and name no other field. */
  static void addCoordinates(Map<String, Field> fields, Mesh mesh, List<Expression> uses) {
    COORDINATES.forEach(
        (axis, coordinate) -> {
          if (uses.stream().anyMatch(use -> use.fields().contains(axis))) {
            fields.computeIfAbsent(axis, unused -> Field.atVertices(mesh, coordinate));
          }
        });
  }

  /** Makes only the masks that are named, since a mesh may have thousands of regions. */
  private static void addFromMesh(Map<String, Field> fields, Mesh mesh, List<Expression> uses) {
    uses.stream()
        .flatMap(expression -> expression.fields().stream())
        .filter(mesh.fieldTypes()::containsKey)
        .forEach(name -> fields.computeIfAbsent(name, mesh::field));
  }

  private List<Declaration> declarations() {
    return files.stream().map(Declaration::of).toList();
  }

  private static void requireNewName(String name, Set<String> taken) {
    if (!Expression.isName(name)) {
      throw new IllegalArgumentException(
          "'%s' cannot name a field. Use letters, digits and _, and no digit first."
              .formatted(name.replaceAll("\\p{C}", "?")));
    }
    if (!taken.add(name)) {
      throw new IllegalArgumentException("The field " + name + " is given twice.");
    }
  }
}
