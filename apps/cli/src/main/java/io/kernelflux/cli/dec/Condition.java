package io.kernelflux.cli.dec;

import io.kernelflux.cli.common.Streams;
import io.kernelflux.dec.Expression;
import io.kernelflux.dec.ExpressionException;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.Region;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import picocli.CommandLine.TypeConversionException;

/**
 * An option's {@code NAME=MASK[:EXPR]}: a condition on the field NAME. MASK is a region of the
 * mesh, a field that is not 0 where the condition holds, {@code boundary}, or several with commas.
 */
record Condition(String name, String place, Optional<Expression> value) {
  private static final String BOUNDARY = "boundary";

  /** Splits at the last colon, since a region's name may have some but an expression has none. */
  static Condition parse(String text) {
    Binding option = Binding.parse(text);
    int colon = option.value().lastIndexOf(':');
    if (colon < 0) {
      return new Condition(option.name(), option.value().strip(), Optional.empty());
    }
    try {
      Expression value = Expression.parse(option.value().substring(colon + 1));
      return new Condition(
          option.name(), option.value().substring(0, colon).strip(), Optional.of(value));
    } catch (ExpressionException wrong) {
      throw new TypeConversionException("after the colon, " + wrong.getMessage());
    }
  }

  /** Returns the expression, which a flux must have. */
  Expression flux() {
    return value.orElseThrow(
        () -> new IllegalArgumentException("--flux needs NAME=MASK:EXPR, such as u=boundary:1."));
  }

  /** Returns a field of a type that is 1 where the condition holds, and else 0. */
  Field mask(FieldType type, Mesh mesh, Map<String, Field> fields, Streams streams) {
    noteHiddenRegions(mesh, fields, streams);
    Field mask = mask(type, mesh, fields);
    boolean isOnCells = type.simplexDimension(mesh.dimension()) == mesh.dimension();
    if (!isOnCells && Arrays.stream(mask.values()).allMatch(entry -> entry == 0)) {
      streams.note("%s is fixed nowhere by '%s', which is empty.".formatted(name, place));
    }
    return mask;
  }

  private Field mask(FieldType type, Mesh mesh, Map<String, Field> fields) {
    int carrier = type.simplexDimension(mesh.dimension());
    IntStream.Builder held = IntStream.builder();
    for (String part : parts(mesh, fields)) {
      Optional<Field> field = fieldCalled(part, mesh, fields);
      if (field.isPresent() && field.get().type() == type && part.equals(place)) {
        return field.get(); // It may hold single components of a vector.
      }
      List<Region> regions =
          field
              .map(mask -> List.of(Region.where(mask, carrier)))
              .orElseGet(() -> regions(part, mesh, fields));
      if (regions.get(0).dimension() < carrier && !part.equals(BOUNDARY)) {
        throw new IllegalArgumentException(
            "The region %s has dimension %d, so it holds no value of %s, which is %s."
                .formatted(part, regions.get(0).dimension(), name, type));
      }
      regions.forEach(region -> Arrays.stream(region.closure(carrier)).forEach(held));
    }
    return Region.of(mesh, place, carrier, held.build().toArray()).mask(type);
  }

  /**
   * Returns the facets that a flux goes through. Facets are taken as they are given. Of cells, or
   * of a mask on other simplices, only those in the mesh's boundary count.
   */
  Region facets(Mesh mesh, Map<String, Field> fields, Streams streams) {
    noteHiddenRegions(mesh, fields, streams);
    int k = mesh.dimension() - 1;
    IntStream.Builder facets = IntStream.builder();
    for (String part : parts(mesh, fields)) {
      Region region =
          fieldCalled(part, mesh, fields)
              .map(mask -> facetsWhere(mask, k))
              .orElseGet(() -> regions(part, mesh, fields).get(0));
      region = region.dimension() == k ? region : region.inBoundary();
      if (region.size() == 0) {
        throw new IllegalArgumentException(
            "A flux of %s needs simplices of dimension %d to go through, but %s has none."
                .formatted(name, k, part));
      }
      Arrays.stream(region.simplices()).forEach(facets);
    }
    return Region.of(mesh, place, k, facets.build().toArray());
  }

  /** A file may call a mere part of the boundary by that name. */
  private void noteHiddenRegions(Mesh mesh, Map<String, Field> fields, Streams streams) {
    if (!parts(mesh, fields).contains(BOUNDARY)) {
      return;
    }
    for (Region region : mesh.regions()) {
      if (region.name().equals(BOUNDARY)
          && !Arrays.equals(region.simplices(), Region.boundary(mesh).simplices())) {
        streams.note(
            "'boundary' means the whole boundary. The file's region of that name is %s."
                .formatted(region.identifier()));
      }
    }
  }

  private static Region facetsWhere(Field mask, int k) {
    Region covered = Region.where(mask, k);
    return mask.type().simplexDimension(k + 1) == k ? covered : covered.inBoundary();
  }

  private List<String> parts(Mesh mesh, Map<String, Field> fields) {
    boolean isOneName =
        fieldCalled(place, mesh, fields).isPresent() || !mesh.regions(place).isEmpty();
    return isOneName ? List.of(place) : List.of(place.split("\\s*,\\s*", -1));
  }

  /** The command's own fields hide the mesh's regions, and those hide the mesh's fields. */
  private static Optional<Field> fieldCalled(String part, Mesh mesh, Map<String, Field> fields) {
    Field own = fields.get(part);
    if (!mesh.regions(part).isEmpty()) {
      // An expression that names a region has put it among the fields, where it has lost its
      // facets.
      return Optional.ofNullable(own).filter(field -> !field.equals(mesh.field(part)));
    }
    if (own == null && (mesh.fields().containsKey(part) || mesh.fieldTypes().containsKey(part))) {
      return Optional.of(mesh.field(part));
    }
    return Optional.ofNullable(own);
  }

  /**
   * Returns the regions of one name, from the highest dimension down. Where cells share a name or a
   * number with something lower, a condition means the lower.
   */
  private List<Region> regions(String part, Mesh mesh, Map<String, Field> fields) {
    List<Region> found = mesh.regions(part);
    if (found.isEmpty()) {
      Set<String> masks = new LinkedHashSet<>(List.of(BOUNDARY));
      mesh.regions().forEach(region -> masks.add(region.name()));
      masks.addAll(mesh.fields().keySet());
      masks.addAll(fields.keySet());
      throw new IllegalArgumentException(
          "The condition on %s names '%s', but the regions and fields are: %s."
              .formatted(name, part, String.join(", ", masks)));
    }
    List<Region> lower =
        found.stream()
            .filter(region -> region.dimension() < mesh.dimension())
            .sorted(Comparator.comparing(Region::dimension).reversed())
            .toList();
    return lower.isEmpty()
        ? found
        : lower.stream().filter(region -> region.name().equals(lower.get(0).name())).toList();
  }
}
