package io.kernelflux;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

class TimelineTest {
  private static final Kernel BUMP = Kernel.of("KERNEL void bump(INOUT(int) x) { x[INDEX]++; }");

  private final Device device = Devices.jvm();
  private final Device other = Devices.jvm();
  @TempDir private Path folder;

  @AfterEach
  void close() {
    Mono.when(device.close(), other.close()).block();
  }

  @Test
  void concurrentWorkLiesOnTracksWithoutOverlap() throws IOException {
    DeviceBuffer<int[]> x = device.allocate(ElementType.INT, 100).block();
    Timeline timeline = Timeline.start(List.of(device));
    Flux.range(0, 20).flatMap(n -> device.run(Loop.upTo(9, BUMP.over(100).with(x)))).blockLast();

    List<JsonNode> slices = events(written(timeline), "X");
    assertThat(slices)
        .extracting(slice -> slice.get("cat").asText())
        .containsOnly("wait", "run", "chunk", "compile")
        .filteredOn("run"::equals)
        .hasSize(20);
    Map<Integer, Double> trackEnds = new HashMap<>();
    for (JsonNode slice : slices) {
      int track = slice.get("tid").asInt();
      double start = slice.get("ts").asDouble();
      assertThat(start).isGreaterThanOrEqualTo(trackEnds.getOrDefault(track, 0.0));
      trackEnds.put(track, start + slice.get("dur").asDouble());
    }
  }

  @Test
  void eachDeviceIsAProcess() throws IOException {
    Timeline timeline = Timeline.start(List.of(device, other));
    runJob(device, "here");
    runJob(other, "there");

    JsonNode trace = written(timeline);
    assertThat(events(trace, "X"))
        .extracting(slice -> slice.get("name").asText() + slice.get("pid"))
        .containsOnly("here1", "there2");
    assertThat(events(trace, "M"))
        .filteredOn(label -> label.get("name").asText().equals("process_name"))
        .hasSize(2)
        .allMatch(label -> label.at("/args/name").asText().startsWith("jvm"));
  }

  @Test
  void anyNameSurvivesAndALongOneIsCut() throws IOException {
    String awkward = "\"},\\ \n\t\0 %s é 😀";
    Timeline timeline = Timeline.start(List.of(device));
    runJob(device, awkward);
    runJob(device, "x".repeat(5000));

    assertThat(names(written(timeline))).containsOnly(awkward, "x".repeat(200) + "...");
  }

  @Test
  void aFullTimelineKeepsTheLatestAndCountsTheRest() throws IOException {
    Timeline timeline = Timeline.start(List.of(device), 2);
    List.of("a", "b", "c").forEach(name -> runJob(device, name));

    JsonNode trace = written(timeline);
    assertThat(names(trace)).containsExactly("c", "c");
    assertThat(timeline.dropped()).isEqualTo(4);
    assertThat(trace.at("/otherData/droppedSpans").asLong()).isEqualTo(4);
  }

  @Test
  void aClosedTimelineRecordsNothing() throws IOException {
    Timeline timeline = Timeline.start(List.of(device));
    timeline.close();
    runJob(device, "late");

    assertThat(names(written(timeline))).isEmpty();
  }

  @Test
  void aFileThatCannotBeWrittenIsSignalled() {
    StepVerifier.create(Timeline.start(List.of(device)).write(folder.resolve("absent/run.json")))
        .verifyError(IOException.class);
  }

  private static void runJob(Device on, String name) {
    on.execute(job -> job.name(name)).block();
  }

  private JsonNode written(Timeline timeline) throws IOException {
    Path file = folder.resolve("run.json");
    timeline.write(file).block();
    return new ObjectMapper().readTree(file.toFile());
  }

  private static List<JsonNode> events(JsonNode trace, String phase) {
    return trace
        .get("traceEvents")
        .valueStream()
        .filter(event -> event.get("ph").asText().equals(phase))
        .toList();
  }

  private static List<String> names(JsonNode trace) {
    return events(trace, "X").stream().map(slice -> slice.get("name").asText()).toList();
  }
}
