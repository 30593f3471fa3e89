package io.kernelflux.internal.timeline;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.internal.meter.Span;
import java.util.List;
import org.junit.jupiter.api.Test;

class TrackTest {
  @Test
  void aSpanTakesTheFirstTrackThatIsFree() {
    List<Track> tracks =
        Track.layOut(List.of(run("b", 5, 15), run("a", 0, 10), run("d", 40, 50), run("c", 11, 30)));

    assertThat(tracks)
        .extracting(track -> track.spans().stream().map(Span::name).toList())
        .containsExactly(List.of("a", "c", "d"), List.of("b"));
    assertThat(tracks).extracting(Track::name).containsOnly("stream 0 jobs");
  }

  private static SpanLog.Entry run(String name, long start, long end) {
    return new SpanLog.Entry(0, new Span(Span.Kind.RUN, name, 0, start, end));
  }
}
