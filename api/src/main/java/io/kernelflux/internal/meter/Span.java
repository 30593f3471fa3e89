package io.kernelflux.internal.meter;

/**
 * A stretch of a device's time, as the host saw it. Spans of one kind and stream may overlap.
 *
 * @param stream the stream's number, or {@link #NO_STREAM}
 * @param startNanos like the end, by {@link System#nanoTime}
 */
public record Span(Kind kind, String name, int stream, long startNanos, long endNanos) {
  public static final int NO_STREAM = -1;

  /** What the time went to. */
  public enum Kind {
    /** A job, from its arrival until it had its leases, kernels and memory, or ended without. */
    WAIT,
    /** A job, from its first step until the device had finished it. */
    RUN,
    /** A chunk of a loop's iterations, from its enqueueing until its fence. */
    CHUNK,
    COMPILE
  }
}
