package io.kernelflux.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.kernelflux.stabilizer.Tableau;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A tableau with the results that QuantumClifford.jl and Stim gave for it. */
record Vector(String name, Tableau input, JsonNode facts) {
  private static final List<Vector> ALL = text("cases.txt").lines().map(Vector::load).toList();

  static List<Vector> all() {
    return ALL;
  }

  /** The SHA-256 of the rows, each ended by a line feed. */
  static String hash(Tableau tableau) {
    return hash(IntStream.range(0, tableau.rows()).mapToObj(tableau::row));
  }

  /** The hash of a tableau in the facts, which give either that or its rows. */
  static String hashIn(JsonNode tableau) {
    if (tableau.has("sha256")) {
      return tableau.get("sha256").asText();
    }
    return hash(tableau.required("rows").valueStream().map(JsonNode::asText));
  }

  static int[] ints(JsonNode array) {
    return array.valueStream().mapToInt(JsonNode::asInt).toArray();
  }

  /** The text of one of this case's files, if it has it. */
  Optional<String> file(String file) {
    String path = name + "/" + file;
    return Optional.ofNullable(Vector.class.getResource("vectors/" + path)).map(url -> text(path));
  }

  private static String hash(Stream<String> rows) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      rows.forEach(row -> digest.update((row + "\n").getBytes(UTF_8)));
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JVM has SHA-256.", e);
    }
  }

  private static Vector load(String name) {
    return new Vector(name, Tableau.parse(text(name + "/input.txt")), json(name + "/facts.json"));
  }

  private static JsonNode json(String file) {
    try {
      return new ObjectMapper().readTree(text(file));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static String text(String file) {
    try (InputStream in = Vector.class.getResourceAsStream("vectors/" + file)) {
      return new String(requireNonNull(in, file).readAllBytes(), UTF_8);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public String toString() {
    return name;
  }
}
