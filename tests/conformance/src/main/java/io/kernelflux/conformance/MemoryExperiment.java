package io.kernelflux.conformance;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import io.kernelflux.stabilizer.Measurements;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** A circuit that Stim generated, and the detectors that say which outcomes must agree. */
record MemoryExperiment(String text) {
  private static final Pattern BLOCK = Pattern.compile("REPEAT (\\d+) \\{\n([^}]*)}");
  private static final Pattern RECORD = Pattern.compile("rec\\[(-\\d+)]");

  static MemoryExperiment load(String name) {
    try (InputStream in = MemoryExperiment.class.getResourceAsStream("circuits/" + name)) {
      return new MemoryExperiment(new String(requireNonNull(in, name).readAllBytes(), UTF_8));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** The parity of each detector, in order. */
  List<Boolean> detectors(Measurements outcomes) {
    String unrolled =
        BLOCK.matcher(text).replaceAll(m -> m.group(2).repeat(Integer.parseInt(m.group(1))));
    List<Boolean> parities = new ArrayList<>();
    int measured = 0;
    for (String line : unrolled.lines().map(String::strip).toList()) {
      int soFar = measured;
      if (line.startsWith("M")) {
        measured += (int) line.chars().filter(c -> c == ' ').count();
      } else if (line.startsWith("DETECTOR")) {
        parities.add(
            RECORD
                .matcher(line)
                .results()
                .map(back -> outcomes.get(soFar + Integer.parseInt(back.group(1))))
                .reduce(false, Boolean::logicalXor));
      }
    }
    return parities;
  }
}
