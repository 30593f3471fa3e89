package io.kernelflux.benchmarks.results;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SeriesTest {
  @Test
  void keepsTheBestTheMedianAndTheSlowestCall() {
    Series series =
        Series.of(List.of(List.of(9.0, 1.0, 2.0), List.of(3.0, 5.0), List.of(7.0)), Map.of());

    assertThat(series.medians()).containsExactly(2.0, 4.0, 7.0);
    assertThat(List.of(series.best(), series.median(), series.slowest()))
        .containsExactly(1.0, 4.0, 9.0);
  }

  @Test
  void comparesWithinRoundsSoThatDriftCancels() {
    // The machine slows down between the two slices of the second round.
    Series ours = rounds(1, 1, 2);
    Series theirs = rounds(3, 6, 6);

    assertThat(theirs.median() / ours.median()).isEqualTo(6);
    assertThat(theirs.over(ours)).isEqualTo(3);
    assertThat(theirs.minus(ours)).isEqualTo(4);
  }

  @Test
  void pairsOnlyTheRoundsThatBothTookPartIn() {
    assertThat(rounds(50).over(rounds(2, 1, 1))).isEqualTo(25);
  }

  @Test
  void whatWasNotMeasuredGivesNoFigure() {
    assertThat(Series.NONE.times(2).best()).isNaN();
    assertThat(rounds(1).over(Series.NONE)).isNaN();
    assertThat(rounds(1).fact("bytes")).isNaN();
  }

  @Test
  void resultsSurviveTheirFile(@TempDir Path folder) throws IOException {
    Series series = Series.of(List.of(List.of(4.4e-7, 0.25)), Map.of("bytes", 1L << 40));
    Machine machine = new Machine("Z80", 1, Map.of("Java", "17"), Map.of("Stim", "Install it."));
    Map<String, Measured> results =
        Map.of(
            "section",
            new Measured(
                "2026-01-02",
                machine,
                false,
                Map.of("a, b", "Broke."),
                Map.of("trial", Map.of("entry", series))));
    Path file = folder.resolve("docs/results.json");

    assertThat(ResultFile.read(file)).isEmpty();
    ResultFile.write(results, file);
    assertThat(ResultFile.read(file)).isEqualTo(results);

    Files.writeString(file, "{\"section\": [");
    assertThatThrownBy(() -> ResultFile.read(file))
        .hasMessageContainingAll("results.json", "line: 1");
  }

  private static Series rounds(double... times) {
    return Series.of(DoubleStream.of(times).mapToObj(List::of).toList(), Map.of());
  }
}
