package io.kernelflux.benchmarks.sections;

import static io.kernelflux.benchmarks.suite.Place.CUDA;

import io.kernelflux.benchmarks.report.Report;
import io.kernelflux.benchmarks.report.Table;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.suite.Setting;
import io.kernelflux.benchmarks.suite.Trial;
import java.util.ArrayList;
import java.util.List;

/** The rows of {@link NetworksSection} that show from which size cuBLAS and cuSOLVER win. */
final class VendorRows {
  private static final List<String> WORK = List.of("product", "svd", "qr", "eigh");
  private static final List<Integer> SIDES = List.of(128, 256, 512, 1024);
  private static final List<String> WAYS = List.of("vendor", "own");

  private VendorRows() {}

  static List<Trial> trials(Setting setting) {
    List<Trial> trials = new ArrayList<>();
    for (String work : setting.places().contains(CUDA) ? WORK : List.<String>of()) {
      for (int side : SIDES) {
        Trial trial = new Trial(work + " of side " + side).rounds(5);
        WAYS.forEach(way -> trial.add(setting, CUDA, way, "square", work, setting.size(side), way));
        trials.add(trial);
      }
    }
    return trials;
  }

  static void report(String block, Measured measured, Report report) {
    Table table =
        new Table(
            "One real block on CUDA, whatever the thresholds say, in ms, best / median:",
            "Work",
            "Side",
            "cuBLAS or cuSOLVER",
            "Our kernel, or the host");
    for (String work : WORK) {
      for (int side : SIDES) {
        Measured.Rounds rounds = measured.trial(work + " of side " + side);
        table.row(
            "`" + work + "`", side, WAYS.stream().map(way -> rounds.get(CUDA.entry(way))).toList());
      }
    }
    report.add(block, table);
  }
}
