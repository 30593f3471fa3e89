package io.kernelflux.benchmarks.workloads;

import java.util.List;
import java.util.Map;

/**
 * Prepares a workload when it is first requested, and then times it a slice at a time.
 *
 * <p>As a process, it reads lines and answers each with one line of JSON. {@code SECONDS REQUEST}
 * gets a {@link Slice} or {@code {"error": "..."}}, and {@code clear} gets {@code {}}.
 */
public interface Worker extends AutoCloseable {
  String CLEAR = "clear";

  /** The time of each call, and the workload's facts. */
  record Slice(List<Double> millis, Map<String, Long> facts) {}

  /** Makes one call, and more until the time is up. */
  Slice time(String request, double seconds);

  /** Frees all that has been prepared. */
  void clear();

  @Override
  void close();
}
