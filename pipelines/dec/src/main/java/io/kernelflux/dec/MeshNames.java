package io.kernelflux.dec;

import io.kernelflux.dec.internal.formats.MeshContent;
import io.kernelflux.dec.internal.formats.MeshContent.Group;
import io.kernelflux.files.internal.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/** The regions and fields of a mesh, and the names that they answer to. */
final class MeshNames {
  /** Gmsh's words for the parts of a model, by dimension. */
  private static final List<String> ENTITIES = List.of("point", "curve", "surface", "volume");

  /** A region must not hide what these mean in an expression or a condition. */
  private static final Set<String> RESERVED = Set.of("x", "y", "z", "t", "pi", Region.BOUNDARY);

  private static final int MAX_LISTED = 40;

  private final Mesh mesh;
  private final List<Region> regions = new ArrayList<>();
  private final Map<String, Field> fields = new LinkedHashMap<>();
  private final Map<String, Field> fieldsByIdentifier = new LinkedHashMap<>();

  private final Set<String> taken = new HashSet<>();
  private final Map<String, Integer> clashes = new HashMap<>();

  /** A name that is an identifier stays one. Fields come first, and then the regions in order. */
  MeshNames(Mesh mesh, MeshContent content) {
    this.mesh = mesh;
    Set<String> own = new HashSet<>(content.fields().keySet());
    content.groups().forEach(group -> own.add(nameOf(group)));
    content
        .fields()
        .forEach(
            (name, data) -> {
              Field field = new Field(mesh, data.type(), data.values());
              fields.put(name, field);
              fieldsByIdentifier.put(claim(name, own), field);
            });
    taken.addAll(RESERVED);
    for (Group group : content.groups()) {
      regions.add(new Region(mesh, group, claim(nameOf(group), own)));
    }
  }

  static String nameOf(Group group) {
    return group.name().isEmpty() ? numberedName(group) : group.name();
  }

  /** Puts _ for each run of other characters than letters and digits, and before a first digit. */
  static String identifierOf(String name) {
    return name.replaceAll("\\W+", "_").replaceFirst("^(?=\\d|$)", "_");
  }

  List<Region> regions() {
    return Collections.unmodifiableList(regions);
  }

  Map<String, Field> fields() {
    return Collections.unmodifiableMap(fields);
  }

  List<Region> regions(String name) {
    if (name.equals(Region.BOUNDARY)) {
      return List.of(Region.boundary(mesh));
    }
    Stream<Function<Region, String>> spellings =
        Stream.of(
            Region::name,
            Region::identifier,
            region -> numberedName(region.group()),
            region -> region.number().isPresent() ? "" + region.number().getAsInt() : "");
    return spellings
        .map(spelling -> regions.stream().filter(r -> spelling.apply(r).equals(name)).toList())
        .filter(found -> !found.isEmpty() && !name.isEmpty())
        .findFirst()
        .orElse(List.of());
  }

  Region region(String name, OptionalInt dimension) {
    List<Region> named = regions(name);
    List<Region> found =
        named.stream().filter(r -> r.dimension() == dimension.orElse(r.dimension())).toList();
    if (found.size() == 1) {
      return found.get(0);
    }
    if (named.isEmpty()) {
      throw unknown("region", name);
    }
    String candidates =
        listed(named.stream().map(r -> r.identifier() + " of dimension " + r.dimension()));
    throw new IllegalArgumentException(
        found.isEmpty()
            ? "The mesh has no region %s of dimension %d, only %s."
                .formatted(Words.quote(name), dimension.getAsInt(), candidates)
            : "%s names several regions: %s. Give the dimension too."
                .formatted(Words.quote(name), candidates));
  }

  Map<String, FieldType> types() {
    Map<String, FieldType> types = Fields.mapValues(fieldsByIdentifier, Field::type);
    regions.forEach(region -> types.put(region.identifier(), region.fieldType()));
    return types;
  }

  Field field(String name) {
    Field field = fields.getOrDefault(name, fieldsByIdentifier.get(name));
    if (field != null) {
      return field;
    }
    return Stream.concat(
            regions.stream().filter(region -> region.identifier().equals(name)),
            regions(name).stream())
        .findFirst()
        .orElseThrow(() -> unknown("field or region", name))
        .field();
  }

  private IllegalArgumentException unknown(String kind, String name) {
    Stream<String> names =
        Stream.concat(regions.stream().map(Region::name), Stream.of(Region.BOUNDARY));
    return new IllegalArgumentException(
        "The mesh has no %s %s. Its regions are %s.%s"
            .formatted(
                kind,
                Words.quote(name),
                listed(names.map(Words::quote)),
                fields.isEmpty()
                    ? ""
                    : " Its fields are "
                        + listed(fields.keySet().stream().map(Words::quote))
                        + "."));
  }

  private static String listed(Stream<String> names) {
    List<String> all = names.distinct().toList();
    return all.size() <= MAX_LISTED
        ? String.join(", ", all)
        : "%s and %d more"
            .formatted(String.join(", ", all.subList(0, MAX_LISTED)), all.size() - MAX_LISTED);
  }

  /** Adds _2, _3 and so on if the name's identifier is taken, or is another's own name. */
  private String claim(String name, Set<String> own) {
    String plain = identifierOf(name);
    String identifier = plain;
    while ((own.contains(identifier) && !identifier.equals(name)) || !taken.add(identifier)) {
      identifier = plain + "_" + (1 + clashes.merge(plain, 1, Integer::sum));
    }
    return identifier;
  }

  private static String numberedName(Group group) {
    return group.number().isPresent()
        ? ENTITIES.get(group.dimension()) + group.number().getAsInt()
        : "";
  }
}
