package io.kernelflux.benchmarks.sections;

import static io.kernelflux.benchmarks.suite.Place.ALL_THREADS;

import io.kernelflux.benchmarks.report.Report;
import io.kernelflux.benchmarks.report.Table;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.results.Series;
import io.kernelflux.benchmarks.suite.Setting;
import io.kernelflux.benchmarks.suite.Trial;
import java.util.List;

/** How the JVM device answers during a long loop. */
final class BusySection implements Section {
  @Override
  public String name() {
    return "busy";
  }

  @Override
  public List<Trial> trials(Setting setting) {
    int qubits = setting.size(10_000);
    Trial warmUp =
        Trial.warmUp(3)
            .add(setting, ALL_THREADS, "small", "canonicalize", 1_000, "AUTO")
            .add(setting, ALL_THREADS, "large", "canonicalize", qubits, "AUTO");
    Trial busy =
        new Trial(name())
            .warmedFor(1)
            .slices(0.5)
            .add(setting, ALL_THREADS, "read", "busy", qubits, "read")
            .add(setting, ALL_THREADS, "cancel", "busy", qubits, "cancel");
    return List.of(warmUp, busy);
  }

  @Override
  public void report(Measured measured, Report report) {
    Series read = measured.trial(name()).get(ALL_THREADS.entry("read"));
    Series cancel = measured.trial(name()).get(ALL_THREADS.entry("cancel"));
    report.add(
        name(),
        new Table("", "In ms", "Best / median", "Slowest")
            .row("A small read", read, read.slowest())
            .row("From a cancel until the tableau is whole and free", cancel, cancel.slowest()));
    report.atMost(
        "A small operation beside a loop of 10,000 qubits: the slowest, in ms",
        10,
        List.of(read.slowest()));
    report.atMost("Cancelling that loop: the slowest, in ms", 50, List.of(cancel.slowest()));
  }
}
