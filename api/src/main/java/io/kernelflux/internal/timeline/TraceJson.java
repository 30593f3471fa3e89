package io.kernelflux.internal.timeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.DeviceInfo;
import io.kernelflux.internal.meter.Span;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;

/** Spans in Chrome's trace-event format: a process for each device, a thread for each track. */
public final class TraceJson {
  private final List<DeviceInfo> devices;
  private final SpanLog.Snapshot log;

  public TraceJson(List<DeviceInfo> devices, SpanLog.Snapshot log) {
    this.devices = devices;
    this.log = log;
  }

  public void writeTo(OutputStream stream) throws IOException {
    Writer out = new OutputStreamWriter(stream, UTF_8);
    out.write("{\"otherData\":{\"droppedSpans\":" + log.dropped() + "},\"traceEvents\":[");
    for (int device = 0; device < devices.size(); device++) {
      DeviceInfo info = devices.get(device);
      out.write(device == 0 ? "\n" : ",\n");
      out.write(label("process_name", pid(device), pid(device), info.id() + " " + info.name()));
    }
    long origin = log.entries().stream().mapToLong(e -> e.span().startNanos()).min().orElse(0);
    // A thread that has its process's number would be shown as the main thread.
    int tid = devices.size();
    for (Track track : Track.layOut(log.entries())) {
      tid++;
      out.write(",\n" + label("thread_name", pid(track.device()), tid, track.name()));
      for (Span span : track.spans()) {
        out.write(",\n" + slice(span, pid(track.device()), tid, origin));
      }
    }
    out.write("\n]}\n");
    out.flush();
  }

  /** Viewers take process 0 for the idle task. */
  private static int pid(int device) {
    return device + 1;
  }

  private static String label(String kind, int pid, int tid, String name) {
    return "{\"ph\":\"M\",\"name\":\"%s\",\"pid\":%s,\"tid\":%s,\"args\":{\"name\":%s}}"
        .formatted(kind, pid, tid, quoted(name));
  }

  private static String slice(Span span, int pid, int tid, long originNanos) {
    return "{\"ph\":\"X\",\"name\":%s,\"cat\":\"%s\",\"pid\":%s,\"tid\":%s,\"ts\":%s,\"dur\":%s}"
        .formatted(
            quoted(span.name()),
            span.kind().name().toLowerCase(Locale.ROOT),
            pid,
            tid,
            micros(span.startNanos() - originNanos),
            micros(span.endNanos() - span.startNanos()));
  }

  private static String micros(long nanos) {
    return BigDecimal.valueOf(nanos, 3).toPlainString();
  }

  private static String quoted(String text) {
    StringBuilder json = new StringBuilder("\"");
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c == '"' || c == '\\') {
        json.append('\\').append(c);
      } else if (c < ' ') {
        json.append("\\u").append(HexFormat.of().toHexDigits(c));
      } else {
        json.append(c);
      }
    }
    return json.append('"').toString();
  }
}
