package io.kernelflux.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Dual;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Hodge;
import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.MeshFiles;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;

/**
 * An expression with the result that CombinatorialSpaces.jl, or the formulas, gave for it. The
 * peer's {@code sharp} on a surface is left out: its weights do not sum to 1.
 */
record DecVector(
    String name,
    String expression,
    Map<String, Field> fields,
    DecOptions options,
    Field expected,
    double tolerance) {

  private static final List<DecVector> ALL =
      text("folders.txt").lines().flatMap(DecVector::load).toList();

  static List<DecVector> all() {
    return ALL;
  }

  /** The largest difference, relative to the largest expected value or else to 1. NaN stays NaN. */
  static double error(Field actual, Field expected) {
    double difference = 0;
    double size = 1;
    for (int i = 0; i < expected.length(); i++) {
      difference = Math.max(difference, Math.abs(actual.get(i) - expected.get(i)));
      size = Math.max(size, Math.abs(expected.get(i)));
    }
    return difference / size;
  }

  private static Stream<DecVector> load(String folder) {
    JsonNode index = json(folder + "/cases.json");
    String meshFile = folder + "/" + index.required("mesh").asText();
    Mesh mesh = Waits.await(MeshFiles.read(open(meshFile), meshFile));
    Map<String, Field> fields = new HashMap<>();
    index
        .required("fields")
        .forEachEntry((name, entry) -> fields.put(name, field(mesh, folder, entry, "file")));
    return index
        .required("cases")
        .valueStream()
        .filter(
            entry -> mesh.dimension() == 1 || !entry.required("expr").asText().equals("sharp(a)"))
        .map(
            entry ->
                new DecVector(
                    folder + "/" + entry.required("id").asText(),
                    translated(entry.required("expr").asText(), mesh.dimension()),
                    fields,
                    DecOptions.defaults()
                        .withDual(Dual.valueOf(upper(entry, "dual")))
                        .withHodge(Hodge.valueOf(upper(entry, "hodge"))),
                    field(mesh, folder, entry, "expected"),
                    entry.required("tolerance").asDouble()));
  }

  /** The expression that gives the peer's numbers, as in {@code docs/translations.md}. */
  private static String translated(String text, int dimension) {
    return switch (text) {
      case "boundary(g)", "boundary(q)", "boundary(r)" -> "-" + text;
      case "laplacian(a)", "laplacian(A)", "laplacian(g)", "laplacian(q)" ->
          dimension == 3 ? "codiff(d(%s)) + d(codiff(%1$s))".formatted(text.charAt(10)) : text;
      case "interior(a,g)", "interior(g,h)", "lie(a,f)" -> dimension == 2 ? "-" + text : text;
      case "lie(a,g)" -> dimension == 2 ? "interior(a,d(g)) - d(interior(a,g))" : text;
      case "lie(g,h)" -> "d(interior(g,h)) - interior(g,d(h))";
      default -> text;
    };
  }

  private static Field field(Mesh mesh, String folder, JsonNode entry, String fileKey) {
    String[] words = text(folder + "/" + entry.required(fileKey).asText()).strip().split("\\s+");
    double[] values = Arrays.stream(words).mapToDouble(Double::parseDouble).toArray();
    return Field.of(mesh, FieldType.parse(entry.required("type").asText()), values);
  }

  private static String upper(JsonNode entry, String key) {
    return entry.required(key).asText().toUpperCase(Locale.ROOT);
  }

  private static JsonNode json(String file) {
    try {
      return new ObjectMapper().readTree(open(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String text(String file) {
    try (InputStream in = open(file)) {
      return new String(in.readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static InputStream open(String file) {
    return requireNonNull(DecVector.class.getResourceAsStream("dec/" + file), file);
  }

  @Override
  public String toString() {
    return name + ": " + expression;
  }
}
