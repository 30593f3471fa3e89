package io.kernelflux.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.kernelflux.stabilizer.CanonicalForm;
import io.kernelflux.stabilizer.Ranks;
import io.kernelflux.stabilizer.Tableau;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A tableau with the results that QuantumClifford.jl gave for it. */
record Vector(String name, Tableau input, CanonicalForm standard, String phasesOffHash) {
  private static final List<Vector> ALL = text("cases.txt").lines().map(Vector::load).toList();

  static List<Vector> all() {
    return ALL;
  }

  /** The SHA-256 of the rows, each ended by a line feed. */
  static String hash(Tableau tableau) {
    try {
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      for (int row = 0; row < tableau.rows(); row++) {
        digest.update((tableau.row(row) + "\n").getBytes(UTF_8));
      }
      return HexFormat.of().formatHex(digest.digest());
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("Every JVM has SHA-256.", e);
    }
  }

  private static Vector load(String name) {
    JsonNode facts = json(name + "/facts.json");
    Ranks ranks =
        new Ranks(
            facts.requiredAt("/standard/xRank").asInt(),
            facts.requiredAt("/standard/rank").asInt());
    return new Vector(
        name,
        Tableau.parse(text(name + "/input.txt")),
        new CanonicalForm(Tableau.parse(text(name + "/standard.txt")), ranks),
        hashIn(facts.requiredAt("/phasesOff/standard")));
  }

  private static String hashIn(JsonNode tableau) {
    if (tableau.has("sha256")) {
      return tableau.get("sha256").asText();
    }
    Stream<String> rows = tableau.required("rows").valueStream().map(JsonNode::asText);
    return hash(Tableau.parse(rows.collect(Collectors.joining("\n"))));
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
