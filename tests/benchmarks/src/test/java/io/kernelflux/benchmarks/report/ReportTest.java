package io.kernelflux.benchmarks.report;

import static io.kernelflux.benchmarks.report.Target.Verdict.MET;
import static io.kernelflux.benchmarks.report.Target.Verdict.MISSED;
import static io.kernelflux.benchmarks.report.Target.Verdict.NOT_MEASURED;
import static java.lang.Double.NaN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.benchmarks.results.Series;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportTest {
  @Test
  void aTargetIsMetOnlyIfEveryFigureWasMeasuredAndKeepsTheBound() {
    Report report = new Report();
    report.atMost("on the bound", 2, List.of(1.0, 2.0));
    report.atMost("just over", 2, List.of(1.0, 2.001));
    report.atLeast("just under", 2, List.of(1.999));
    report.atLeast("in part", 2, List.of(3.0, NaN));
    report.atLeast("missed in the part that ran", 2, List.of(1.0, NaN));
    report.atMost("no figure", 2, List.of());

    assertThat(report.targets())
        .map(Target::verdict)
        .containsExactly(MET, MISSED, MISSED, NOT_MEASURED, MISSED, NOT_MEASURED);
    assertThat(report.tally()).isEqualTo("1 met, 3 missed and 2 not measured.");
  }

  @Test
  void aTableLeavesOutRowsAndColumnsWithoutAFigure() {
    Series series = Series.of(List.of(List.of(0.012345, 1234.5, 2000.0)), Map.of());

    Table table =
        new Table("Times:", "Qubits", List.of(100, 1_000, 10_000))
            .row("a | b", List.of(series, 0.5, Series.NONE))
            .row("absent", Series.NONE, NaN, NaN)
            .row("c", NaN, 25.0, NaN);

    assertThat(table.markdown())
        .isEqualTo(
            """
            Times:

            | Qubits | 100 | 1,000 |
            | --- | --: | --: |
            | a \\| b | 0.0124 / 1,240 | 0.5 |
            | c | – | 25 |""");
  }

  @Test
  void onlyWhatIsBetweenTheMarkersIsReplaced(@TempDir Path folder) throws IOException {
    String form = "Before.\n<!-- generated: a -->%s<!-- end: a -->\nAfter.\n";
    Path page = Files.writeString(folder.resolve("page.md"), form.formatted("\nold\n"));

    assertThat(Pages.filled(page, Map.of("a", "$1"))).isEqualTo(form.formatted("\n\n$1\n\n"));
    assertThatThrownBy(() -> Pages.filled(page, Map.of("b", "")))
        .hasMessageContainingAll("page.md", "<!-- generated: b -->");
  }

  @Test
  void aPlotHasOnlyTheMeasuredPoints() throws IOException {
    LogLogPlot plot = new LogLogPlot("Times", "size");
    plot.add("absent", 10, NaN);
    assertThat(plot.isEmpty()).isTrue();

    plot.add("curve", 10, 0.5);
    byte[] onePoint = plot.draw().canvas().toPng();
    plot.add("curve", 100, NaN);
    assertThat(plot.draw().canvas().toPng()).isEqualTo(onePoint);
    plot.add("curve", 100, 70);
    assertThat(plot.draw().canvas().toPng()).isNotEqualTo(onePoint);
  }
}
