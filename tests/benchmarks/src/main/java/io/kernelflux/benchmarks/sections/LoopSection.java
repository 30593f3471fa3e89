package io.kernelflux.benchmarks.sections;

import static io.kernelflux.benchmarks.sections.Cells.PLACE_LABELS;
import static io.kernelflux.benchmarks.sections.Cells.each;
import static io.kernelflux.benchmarks.sections.Cells.everywhere;
import static io.kernelflux.benchmarks.sections.Cells.qubits;
import static io.kernelflux.benchmarks.suite.Place.ALL_THREADS;
import static io.kernelflux.benchmarks.suite.Place.CUDA;

import io.kernelflux.LoopStrategy;
import io.kernelflux.benchmarks.report.Report;
import io.kernelflux.benchmarks.report.Table;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.results.Series;
import io.kernelflux.benchmarks.suite.Place;
import io.kernelflux.benchmarks.suite.Setting;
import io.kernelflux.benchmarks.suite.Trial;
import java.util.List;

/** An empty iteration under each strategy, and how a device answers during a long loop. */
final class LoopSection implements Section {
  private static final List<LoopStrategy> CHEAP_ON_A_GPU =
      List.of(LoopStrategy.HOST_ASYNC, LoopStrategy.NATIVE_BARRIER, LoopStrategy.ATOMIC_BARRIER);

  @Override
  public String name() {
    return "loops";
  }

  @Override
  public List<Trial> trials(Setting setting) {
    Trial empty = new Trial("empty").rounds(5).warmedFor(0.4);
    for (Place place : setting.places()) {
      setting
          .strategies(place)
          .forEach(strategy -> empty.add(setting, place, strategy, "loop", strategy));
    }
    int qubits = setting.size(10_000);
    Trial warmUp =
        Trial.warmUp(3)
            .add(setting, ALL_THREADS, "small", "canonicalize", 1_000, "AUTO")
            .add(setting, ALL_THREADS, "large", "canonicalize", qubits, "AUTO");
    Trial busy =
        new Trial("busy")
            .warmedFor(1)
            .slices(0.5)
            .add(setting, ALL_THREADS, "read", "busy", qubits, "read")
            .add(setting, ALL_THREADS, "cancel", "busy", qubits, "cancel");
    return List.of(empty, warmUp, busy);
  }

  @Override
  public void report(Measured measured, Report report) {
    Measured.Rounds empty = measured.trial("empty");
    Table table = new Table("An empty iteration in µs, best / median:", "Strategy", PLACE_LABELS);
    for (LoopStrategy strategy : LoopStrategy.values()) {
      table.row(
          "`" + strategy + "`", each(everywhere(empty, strategy), series -> series.times(1000)));
    }
    report.add(name(), table);

    Series read = measured.trial("busy").get(ALL_THREADS.entry("read"));
    Series cancel = measured.trial("busy").get(ALL_THREADS.entry("cancel"));
    report.add(
        name(),
        new Table(
                "During a canonicalization of 10,000 qubits on the JVM device, in ms:",
                "",
                "Best / median",
                "Slowest")
            .row("A small read", read, read.slowest())
            .row("From a cancel until the tableau is whole and free", cancel, cancel.slowest()));

    report.atMost(
        "An iteration of `HOST_ASYNC` and of both barriers: µs on CUDA",
        2,
        each(CHEAP_ON_A_GPU, strategy -> 1000 * empty.get(CUDA.entry(strategy)).median()));
    report.atMost(
        "A small operation beside a loop of 10,000 qubits: slowest, in ms",
        10,
        List.of(read.slowest()));
    report.atMost("Cancelling that loop: slowest, in ms", 50, List.of(cancel.slowest()));
  }
}
