package io.kernelflux;

import io.kernelflux.internal.device.ManagedDevice;
import io.kernelflux.internal.io.WholeFile;
import io.kernelflux.internal.timeline.SpanLog;
import io.kernelflux.internal.timeline.TraceJson;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import reactor.core.Disposable;
import reactor.core.Disposables;
import reactor.core.publisher.Mono;
import reactor.core.publisher.MonoSink;
import reactor.core.scheduler.Schedulers;

/**
 * Records what devices spend their time on, for viewing in Perfetto: jobs waiting and running,
 * chunks of loops, and compilations. Times are the host's, and a span is recorded when it ends.
 * Safe to use from any thread.
 *
 * <pre>{@code
 * Mono.using(
 *     () -> Timeline.start(List.of(device)),
 *     timeline -> work(device).then(timeline.write(Path.of("run.json"))));
 * }</pre>
 */
public final class Timeline implements AutoCloseable {
  private static final int DEFAULT_MAX_SPANS = 100_000;

  private final List<DeviceInfo> devices;
  private final SpanLog log;
  private final Disposable.Composite traces = Disposables.composite();

  private Timeline(List<ManagedDevice> traced, int maxSpans) {
    devices = traced.stream().map(Device::info).toList();
    log = new SpanLog(maxSpans);
    for (int number = 0; number < traced.size(); number++) {
      traces.add(traced.get(number).trace(log.listenerFor(number)));
    }
  }

  /** Starts recording at once, and keeps the latest 100,000 spans. The caller closes it. */
  public static Timeline start(List<? extends Device> devices) {
    return start(devices, DEFAULT_MAX_SPANS);
  }

  /** Starts recording at once, and keeps the latest {@code maxSpans}. The caller closes it. */
  public static Timeline start(List<? extends Device> devices, int maxSpans) {
    if (maxSpans < 1) {
      throw new IllegalArgumentException("A timeline keeps at least 1 span, not " + maxSpans + ".");
    }
    return new Timeline(devices.stream().distinct().map(Timeline::traceable).toList(), maxSpans);
  }

  /** How many old spans have made way for newer ones. */
  public long dropped() {
    return log.dropped();
  }

  /**
   * Writes the spans recorded by the time of subscription as Chrome trace-event JSON, on a thread
   * that may block. The file is replaced only once the new one is whole.
   *
   * <p><strong>Leases:</strong> none. The devices and the recording go on.
   *
   * <p><strong>Cancellation:</strong> once subscribed, the writing goes on.
   *
   * <p><strong>Errors:</strong> {@link IOException}, which leaves an earlier file as it was.
   */
  public Mono<Void> write(Path file) {
    return Mono.create(
        sink -> {
          TraceJson json = new TraceJson(devices, log.snapshot());
          // Under subscribeOn, a cancel would interrupt the write and drop the resulting error.
          Schedulers.boundedElastic().schedule(() -> write(file, json, sink));
        });
  }

  /** Stops recording. What was recorded can still be written. Closing twice is harmless. */
  @Override
  public void close() {
    traces.dispose();
  }

  private static void write(Path file, TraceJson json, MonoSink<Void> sink) {
    try {
      WholeFile.write(file, json::writeTo);
      sink.success();
    } catch (IOException | RuntimeException failure) {
      sink.error(failure);
    }
  }

  private static ManagedDevice traceable(Device device) {
    if (device instanceof ManagedDevice managed) {
      return managed;
    }
    throw new IllegalArgumentException(
        "A timeline needs a device that kernelflux opened, not a " + device.getClass().getName());
  }
}
