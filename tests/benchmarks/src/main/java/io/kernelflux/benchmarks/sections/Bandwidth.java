package io.kernelflux.benchmarks.sections;

import io.kernelflux.benchmarks.report.Report;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.results.Series;
import io.kernelflux.benchmarks.suite.Place;
import io.kernelflux.cli.internal.bench.Workload;

/** A kernel that is bound by memory, beside a copy on the same device in the same rounds. */
record Bandwidth(Series kernel, double bytes, Series copy) {
  /** For a workload that knows its bytes, and the entry {@code copy} of its trial. */
  static Bandwidth of(Measured.Rounds rounds, Place place, String entry) {
    Series kernel = rounds.get(place.entry(entry));
    return new Bandwidth(kernel, kernel.fact(Workload.BYTES), rounds.get(place.entry("copy")));
  }

  double fractionOfCopy() {
    return copy.over(kernel) * bytes / copy.fact(Workload.BYTES);
  }

  void report(String name, Place place, Report report) {
    report.againstLimit(
        name, place.label(), bytes / kernel.median() / 1e6, fractionOfCopy(), "GB/s");
  }
}
