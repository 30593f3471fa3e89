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
import io.kernelflux.benchmarks.workloads.Catalog;
import java.util.List;

/** What the library adds to a tiny launch, and what an idle device costs. */
final class LaunchSection implements Section {
  private static final List<Way> WAYS =
      List.of(
          new Way("one", "One, from subscription to signal"),
          new Way("bare-one", "One and a wait, bare JOCL or JCuda"),
          new Way("recorded", "Each of 200, as a `Recording`"),
          new Way("together", "Each of 200, subscribed together"),
          new Way("bare-chain", "Each of 200, bare JOCL or JCuda"));

  private record Way(String name, String label) {}

  @Override
  public String name() {
    return "launches";
  }

  @Override
  public List<Trial> trials(Setting setting) {
    // The JIT takes longest over the code that runs for each job.
    Trial warmUp = Trial.warmUp(8);
    Trial launches = new Trial("launches").warmedFor(2).rounds(9).slices(0.05);
    Trial idle = new Trial("idle").once();
    for (Place place : setting.places()) {
      WAYS.stream()
          .filter(way -> !(place.isJvm() && way.name().startsWith("bare")))
          .forEach(way -> launches.add(setting, place, way.name(), "launch", way.name()));
      if (!place.isJvm()) {
        warmUp.add(setting, place, "together", "launch", "together");
      }
      idle.add(setting, place, "idle", "idle", setting.size(1_000));
    }
    return List.of(warmUp, launches, idle);
  }

  @Override
  public void report(Measured measured, Report report) {
    Measured.Rounds rounds = measured.trial("launches");
    Table table = new Table("In µs, best / median:", "A tiny launch", PLACE_LABELS);
    WAYS.forEach(
        way ->
            table.row(
                way.label(), each(everywhere(rounds, way.name()), series -> series.times(1000))));
    report.add(name(), table);

    for (Place place : List.of(OPENCL_CPU, CUDA)) {
      report.atMost(
          "A chain, recorded and subscribed together, "
              + place.label()
              + ": time over bare launches",
          1.3,
          each(
              List.of("recorded", "together"),
              way -> rounds.ratio(place.entry(way), place.entry("bare-chain"))));
      report.atMost(
          "One launch, " + place.label() + ": µs more than a bare launch and wait",
          20,
          List.of(
              1000 * rounds.get(place.entry("one")).minus(rounds.get(place.entry("bare-one")))));
    }
    report.atMost(
        "Each device, idle for a second: ms of processor time in the library's threads",
        0,
        measured.trial("idle").entries().values().stream()
            .map(idle -> idle.fact(Catalog.CPU_NANOS) / 1e6)
            .toList());
  }
}
