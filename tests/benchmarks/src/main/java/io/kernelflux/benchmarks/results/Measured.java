package io.kernelflux.benchmarks.results;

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
}
