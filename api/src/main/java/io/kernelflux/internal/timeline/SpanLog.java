package io.kernelflux.internal.timeline;

import io.kernelflux.internal.meter.Span;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.function.Consumer;

/** The latest spans of some devices, in bounded memory. Thread-safe. */
public final class SpanLog {
  /** Names are users' text, so a bound on the number of spans alone would bound nothing. */
  private static final int MAX_NAME_LENGTH = 200;

  /** A span, and the number of its device. */
  public record Entry(int device, Span span) {}

  /** The log at one moment. */
  public record Snapshot(List<Entry> entries, long dropped) {}

  private final int capacity;

  // Guarded by this.
  private final Queue<Entry> entries = new ArrayDeque<>();
  private long dropped;

  public SpanLog(int capacity) {
    this.capacity = capacity;
  }

  public Consumer<Span> listenerFor(int device) {
    return span -> add(new Entry(device, withShortName(span)));
  }

  public synchronized long dropped() {
    return dropped;
  }

  public synchronized Snapshot snapshot() {
    return new Snapshot(List.copyOf(entries), dropped);
  }

  private synchronized void add(Entry entry) {
    if (entries.size() == capacity) {
      entries.remove();
      dropped++;
    }
    entries.add(entry);
  }

  private static Span withShortName(Span span) {
    if (span.name().length() <= MAX_NAME_LENGTH) {
      return span;
    }
    String name = span.name().substring(0, MAX_NAME_LENGTH) + "...";
    return new Span(span.kind(), name, span.stream(), span.startNanos(), span.endNanos());
  }
}
