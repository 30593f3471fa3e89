package io.kernelflux.benchmarks.sections;

import static io.kernelflux.benchmarks.sections.Cells.PLACE_LABELS;
import static io.kernelflux.benchmarks.sections.Cells.everywhere;
import static io.kernelflux.benchmarks.suite.Place.ONE_THREAD;

import io.kernelflux.benchmarks.report.Report;
import io.kernelflux.benchmarks.report.Table;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.suite.Runner;
import io.kernelflux.benchmarks.suite.Setting;
import io.kernelflux.benchmarks.suite.Trial;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Tensor networks: the dense algebra in which they spend their time, beside OpenBLAS itself. */
final class NetworksSection implements Section {
  private static final String OURS = "ours";
  private static final String BARE = "OpenBLAS";

  private record Row(String name, int size, String label) {
    String trial() {
      return name + " " + size;
    }
  }

  private static final List<Row> PRODUCTS =
      List.of(
          new Row("real", 256, "A real product, n = 256"),
          new Row("complex", 256, "A complex product, n = 256"),
          new Row("real", 1024, "A real product, n = 1,024"),
          new Row("complex", 1024, "A complex product, n = 1,024"));
  private static final Row CONTRACTION =
      new Row("contract", 512, "A U(1) contraction, bond dimension 512");
  private static final Row BLOCKS = new Row("compose", 512, "The same products as a composition");
  private static final Row SVD = new Row("svd", 512, "A truncated SVD of the same tensor");
  private static final List<Row> ROWS =
      Stream.concat(PRODUCTS.stream(), Stream.of(CONTRACTION, BLOCKS, SVD)).toList();

  @Override
  public String name() {
    return "networks";
  }

  @Override
  public List<Trial> trials(Setting setting) {
    List<Trial> trials = new ArrayList<>();
    ROWS.forEach(row -> trials.add(trial(setting, row)));
    trials.addAll(VendorRows.trials(setting));
    trials.addAll(DmrgRows.trials(setting));
    return trials;
  }

  @Override
  public void report(Measured measured, Report report) {
    Table table =
        new Table(
            "Dense algebra in ms, best / median:", "Work", PLACE_LABELS, "OpenBLAS, one thread");
    for (Row row : ROWS) {
      Measured.Rounds rounds = measured.trial(row.trial());
      table.row(row.label, everywhere(rounds, OURS), rounds.get(BARE));
    }
    report.add(name(), table);
    report.atMost(
        "Products, one thread: times OpenBLAS called directly", 1.2, ratios(measured, PRODUCTS));
    report.atMost(
        "A U(1) contraction, one thread: times the bare products of its blocks",
        1.5,
        ratios(measured, List.of(CONTRACTION)));
    report.atMost(
        "A truncated SVD, one thread: times LAPACK on its blocks",
        1.2,
        ratios(measured, List.of(SVD)));
    VendorRows.report(name(), measured, report);
    DmrgRows.report(name(), measured, report);
  }

  private static Trial trial(Setting setting, Row row) {
    int size = setting.size(row.size);
    Trial trial = new Trial(row.trial()).warmedFor(2);
    trial.add(BARE, Runner.JAVA, "algebra", setting.id(ONE_THREAD), row.name, size, "bare");
    setting
        .places()
        .forEach(place -> trial.add(setting, place, OURS, "algebra", row.name, size, OURS));
    return trial;
  }

  private static List<Double> ratios(Measured measured, List<Row> rows) {
    return rows.stream()
        .map(row -> measured.trial(row.trial()).ratio(ONE_THREAD.entry(OURS), BARE))
        .toList();
  }
}
