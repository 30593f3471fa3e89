package io.kernelflux.benchmarks.results;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/**
 * One section's results.
 *
 * @param quick whether the sizes were shrunk, so that the figures mean nothing
 * @param failures the cause for each workload that failed
 * @param trials for each trial, the series that took turns in it
 */
public record Measured(
    String date,
    Machine machine,
    boolean quick,
    Map<String, String> failures,
    Map<String, Map<String, Series>> trials) {
  /** A section that has never run. */
  public static final Measured NOTHING =
      new Measured("", new Machine("", 1, Map.of(), Map.of()), false, Map.of(), Map.of());

  /** Series that took turns. Only these may be compared with each other. */
  public record Rounds(Map<String, Series> entries) {
    public Series get(String entry) {
      return entries.getOrDefault(entry, Series.NONE);
    }

    public double ratio(String entry, String other) {
      return get(entry).over(get(other));
    }
  }

  public Rounds trial(String name) {
    return new Rounds(trials.getOrDefault(name, Map.of()));
  }

  /** Adds the GPUs' series and names. They took their turns apart, so no ratio may cross over. */
  public Measured with(Measured gpus) {
    Map<String, Map<String, Series>> all = new LinkedHashMap<>();
    for (Measured part : List.of(this, gpus)) {
      part.trials.forEach(
          (name, series) ->
              all.computeIfAbsent(name, none -> new LinkedHashMap<>()).putAll(series));
    }
    Map<String, String> present = new LinkedHashMap<>(machine.present());
    gpus.machine.present().forEach(present::putIfAbsent);
    Machine both = new Machine(machine.processor(), machine.cores(), present, machine.missing());
    return new Measured(date, both, quick, failures, all);
  }
}
