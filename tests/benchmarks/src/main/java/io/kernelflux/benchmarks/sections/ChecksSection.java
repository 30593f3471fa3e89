package io.kernelflux.benchmarks.sections;

import static io.kernelflux.benchmarks.sections.Cells.PLACE_LABELS;
import static io.kernelflux.benchmarks.sections.Cells.each;
import static io.kernelflux.benchmarks.sections.Cells.everywhere;
import static io.kernelflux.benchmarks.suite.Place.CUDA;
import static io.kernelflux.benchmarks.suite.Place.OPENCL_CPU;

import io.kernelflux.benchmarks.report.Report;
import io.kernelflux.benchmarks.report.Table;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.suite.Place;
import io.kernelflux.benchmarks.suite.Setting;
import io.kernelflux.benchmarks.suite.Trial;
import java.util.List;

/** What the checks of indices cost a user's kernel. */
final class ChecksSection implements Section {
  private static final List<Case> CASES =
      List.of(
          new Case("stencil", 2048, "A five-point stencil, 2,048 by 2,048"),
          new Case("product", 272, "A matrix product, n = 272"),
          new Case("tiled", 272, "The same in tiles, with barriers"));

  private record Case(String name, int side, String label) {}

  @Override
  public String name() {
    return "checks";
  }

  @Override
  public List<Trial> trials(Setting setting) {
    Trial trial = new Trial(name()).warmedFor(0.7);
    for (Place place : setting.places()) {
      for (Case each : CASES) {
        int side = setting.quick() ? 16 : each.side();
        for (String way : List.of("checked", "unchecked")) {
          trial.add(setting, place, each.name() + "-" + way, "kernel", each.name(), side, way);
        }
      }
    }
    return List.of(trial);
  }

  @Override
  public void report(Measured measured, Report report) {
    Measured.Rounds rounds = measured.trial(name());
    Table table = new Table("With checks, in ms, best / median:", "A user's kernel", PLACE_LABELS);
    for (Case each : CASES) {
      table.row(
          each.label(),
          each(everywhere(rounds, each.name() + "-checked"), series -> series.times(1)));
    }
    report.add(name(), table);
    for (Place place : List.of(Place.ONE_THREAD, OPENCL_CPU, CUDA)) {
      report.atMost(
          "A stencil, a product and a tiled product, "
              + place.label()
              + ": time with checks over time without",
          1.15,
          each(
              CASES,
              one ->
                  rounds.ratio(
                      place.entry(one.name() + "-checked"),
                      place.entry(one.name() + "-unchecked"))));
    }
  }
}
