package io.kernelflux.benchmarks.sections;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.results.Series;
import io.kernelflux.benchmarks.suite.Runner;
import io.kernelflux.benchmarks.suite.Setting;
import io.kernelflux.benchmarks.suite.Trial;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;

/**
 * Estimates for the peers that the suite does not run. Their recorded times are scaled by M4RI's
 * time in a trial, against its time when they were recorded.
 */
final class JuliaPeers {
  private static final String YARDSTICK = "M4RI at 4,096 qubits";
  private static final JsonNode RECORDED = read();

  private JuliaPeers() {}

  static Trial withYardstick(Trial trial, Setting setting) {
    return trial.add(YARDSTICK, Runner.M4RI, "echelonize", setting.size(4096));
  }

  /** Not measured if the peer has no such figure, or if M4RI did not run. */
  static Series estimate(Measured.Rounds rounds, String peer, String figure) {
    return estimate(rounds.get(YARDSTICK), peer, figure);
  }

  static Series estimate(Series yardstick, String peer, String figure) {
    JsonNode millis = RECORDED.required(peer).required("millis").path(figure);
    return millis.isNumber()
        ? yardstick.times(millis.asDouble() / RECORDED.required("m4riMillis").asDouble())
        : Series.NONE;
  }

  private static JsonNode read() {
    try (InputStream in = JuliaPeers.class.getResourceAsStream("julia-peers.json")) {
      return new ObjectMapper().readTree(in);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
