package io.kernelflux.cli.workloads;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import reactor.core.publisher.Mono;

/**
 * Something to time again and again, with its data in place.
 *
 * @param before runs before each call, untimed
 * @param after runs after each call, untimed
 * @param steps how many operations one call is a chain of
 * @param facts what is known without a clock, such as the {@link #BYTES} that a step moves
 * @param release frees the data
 */
public record Workload(
    Mono<?> before,
    Mono<?> call,
    Mono<?> after,
    int steps,
    Map<String, Long> facts,
    Mono<?> release)
    implements AutoCloseable {
  /** Bytes read plus bytes written. */
  public static final String BYTES = "bytes";

  public static final String LAUNCHES = "launches";

  /** Qubits, tensor elements or triangles. */
  public static final String SIZE = "size";

  public static Workload of(Mono<?> call) {
    return new Workload(Mono.empty(), call, Mono.empty(), 1, Map.of(), Mono.empty());
  }

  public static <T> T await(Mono<T> value) {
    return requireNonNull(value.block());
  }

  public Workload between(Mono<?> before, Mono<?> after) {
    return new Workload(before, call, after, steps, facts, release);
  }

  public Workload inSteps(int steps) {
    return new Workload(before, call, after, steps, facts, release);
  }

  public Workload with(String fact, long value) {
    Map<String, Long> more = new HashMap<>(facts);
    more.put(fact, value);
    return new Workload(before, call, after, steps, Map.copyOf(more), release);
  }

  public Workload releasedBy(Mono<?> release) {
    return new Workload(before, call, after, steps, facts, release);
  }

  /** Makes one call, and returns the time from subscription to result for each of its steps. */
  public double millis() {
    before.block();
    long start = System.nanoTime();
    call.block();
    long nanos = System.nanoTime() - start;
    after.block();
    return nanos / 1e6 / steps;
  }

  @Override
  public void close() {
    release.block();
  }
}
