package io.kernelflux.qec;

import io.kernelflux.stabilizer.Circuit;
import io.kernelflux.stabilizer.Instruction;
import io.kernelflux.stabilizer.Operation;
import io.kernelflux.stabilizer.Repeat;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A noisy circuit with detectors and observables, whose logical error rate is wanted.
 *
 * @param name what errors call it
 * @param metadata strings, finite numbers and booleans that tell it from the others. A {@link
 *     ThresholdPlot} takes {@code p} for its noise.
 */
public record Experiment(String name, Circuit circuit, Map<String, Object> metadata) {
  private static final Pattern FIELDS = Pattern.compile("\\w+=[^=,]*(,\\w+=[^=,]*)*");
  private static final Pattern NUMBER =
      Pattern.compile("-?(\\d{1,18}\\.?\\d*|\\.\\d+)([eE][-+]?\\d{1,2})?");

  public Experiment {
    metadata = Map.copyOf(metadata);
    for (Object value : metadata.values()) {
      boolean isNumber = value instanceof Number number && Double.isFinite(number.doubleValue());
      if (!(isNumber || value instanceof String || value instanceof Boolean)) {
        throw new IllegalArgumentException(
            "Metadata are strings, finite numbers and booleans, but one is " + value + ".");
      }
    }
  }

  /**
   * Takes the metadata from a file's name such as {@code d=5,p=0.001.stim}, as sinter does. Any
   * other name becomes {@code name}, beside the numbers of {@code qubits} and {@code detectors}.
   * Unless the name has a {@code p}, that is the largest probability in the circuit.
   */
  public static Experiment named(String path, Circuit circuit) {
    String name = path.replaceFirst(".*[/\\\\]", "").replaceFirst("(?i)(\\.stim)?(\\.gz)?$", "");
    Map<String, Object> metadata = new HashMap<>();
    metadata.put("p", largestProbability(circuit.instructions()));
    if (FIELDS.matcher(name).matches()) {
      Stream.of(name.split(",", -1))
          .map(field -> field.split("=", -1))
          .forEach(field -> metadata.put(field[0], valueOf(field[1])));
    } else {
      metadata.putAll(
          Map.of("name", name, "qubits", circuit.qubits(), "detectors", circuit.detectors()));
    }
    return new Experiment(path, circuit, metadata);
  }

  private static Object valueOf(String text) {
    if (!NUMBER.matcher(text).matches()) {
      return text;
    }
    return text.matches("-?\\d{1,18}")
        ? (Object) Long.valueOf(text)
        : (Object) Double.valueOf(text);
  }

  private static double largestProbability(List<Instruction> instructions) {
    double largest = 0;
    for (Instruction instruction : instructions) {
      if (instruction instanceof Repeat repeat) {
        largest = Math.max(largest, largestProbability(repeat.body()));
      } else if (instruction instanceof Operation operation) {
        largest = Math.max(largest, probabilityOf(operation));
      }
    }
    return largest;
  }

  private static double probabilityOf(Operation operation) {
    return switch (operation.gate().kind()) {
      case DETECTOR, OBSERVABLE, ANNOTATION -> 0;
      default -> Arrays.stream(operation.arguments()).sum();
    };
  }
}
