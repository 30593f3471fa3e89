package io.kernelflux.internal.timeline;

import static java.util.Comparator.comparing;
import static java.util.Comparator.comparingLong;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import io.kernelflux.internal.meter.Span;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.TreeMap;

/** One row of the picture. Its spans never overlap, since a viewer drops those that do in part. */
record Track(int device, String name, List<Span> spans) {
  private record Group(int device, Span.Kind kind, int stream) {
    static final Comparator<Group> ORDER =
        comparing(Group::device).thenComparing(Group::stream).thenComparing(Group::kind);

    static Group of(SpanLog.Entry entry) {
      return new Group(entry.device(), entry.span().kind(), entry.span().stream());
    }

    String name() {
      String activity =
          switch (kind) {
            case WAIT -> "waiting";
            case RUN -> "jobs";
            case CHUNK -> "loop chunks";
            case COMPILE -> "compiling";
          };
      return stream == Span.NO_STREAM ? activity : "stream " + stream + " " + activity;
    }
  }

  /** Gives each device, stream and kind of span as few tracks as will do. */
  static List<Track> layOut(List<SpanLog.Entry> entries) {
    Map<Group, List<Span>> groups = new TreeMap<>(Group.ORDER);
    groups.putAll(
        entries.stream().collect(groupingBy(Group::of, mapping(SpanLog.Entry::span, toList()))));
    List<Track> tracks = new ArrayList<>();
    groups.forEach((group, spans) -> tracks.addAll(pack(group, spans)));
    return tracks;
  }

  private static List<Track> pack(Group group, List<Span> spans) {
    List<Track> tracks = new ArrayList<>();
    Queue<Integer> busy = new PriorityQueue<>(comparingLong(row -> tracks.get(row).endNanos()));
    Queue<Integer> free = new PriorityQueue<>();
    for (Span span : spans.stream().sorted(comparingLong(Span::startNanos)).toList()) {
      while (!busy.isEmpty() && tracks.get(busy.element()).endNanos() < span.startNanos()) {
        free.add(busy.remove());
      }
      if (free.isEmpty()) {
        free.add(tracks.size());
        tracks.add(new Track(group.device(), group.name(), new ArrayList<>()));
      }
      int row = free.remove();
      tracks.get(row).spans().add(span);
      busy.add(row);
    }
    return tracks;
  }

  private long endNanos() {
    return spans.get(spans.size() - 1).endNanos();
  }
}
