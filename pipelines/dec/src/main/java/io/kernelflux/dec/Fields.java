package io.kernelflux.dec;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

import io.kernelflux.DeviceBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Helps with maps of fields by name. */
final class Fields {
  private Fields() {}

  static <F, T> Map<String, T> mapValues(Map<String, F> fields, Function<F, T> function) {
    Map<String, T> mapped = new LinkedHashMap<>();
    fields.forEach((name, field) -> mapped.put(name, function.apply(field)));
    return mapped;
  }

  static <F> List<DeviceBuffer<?>> buffers(
      List<String> names, Map<String, F> fields, Function<F, DeviceBuffer<?>> buffer) {
    List<DeviceBuffer<?>> buffers = new ArrayList<>();
    names.forEach(name -> buffers.add(buffer.apply(requireNonNull(fields.get(name)))));
    return buffers;
  }

  static Mesh commonMesh(Map<String, Field> fields) {
    if (fields.isEmpty()) {
      throw new IllegalArgumentException("No field was given, but at least one is needed.");
    }
    Map.Entry<String, Field> first = fields.entrySet().iterator().next();
    for (Map.Entry<String, Field> other : fields.entrySet()) {
      if (!other.getValue().mesh().equals(first.getValue().mesh())) {
        throw new IllegalArgumentException(
            "Fields must share one Mesh object, but \"%s\" and \"%s\" do not."
                .formatted(first.getKey(), other.getKey()));
      }
    }
    return first.getValue().mesh();
  }

  /** The types of some fields, which must be of this mesh, and of the mesh's own. */
  static Map<String, FieldType> typesOn(Mesh mesh, Map<String, Field> fields) {
    Map<String, FieldType> types = new HashMap<>(mesh.fieldTypes());
    fields.forEach(
        (name, field) -> {
          if (!field.mesh().equals(mesh)) {
            throw new IllegalArgumentException(
                "The field \"" + name + "\" is of another Mesh object.");
          }
          types.put(name, field.type());
        });
    return types;
  }

  /** Gives the values for a device of one of those, by name. */
  static Function<String, double[]> valuesOn(Mesh mesh, Map<String, Field> fields) {
    return name -> requireNonNullElseGet(fields.get(name), () -> mesh.field(name)).deviceValues();
  }
}
