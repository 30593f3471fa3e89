package io.kernelflux.benchmarks.sections;

import io.kernelflux.benchmarks.report.Report;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.results.Series;
import io.kernelflux.benchmarks.suite.Place;
import io.kernelflux.cli.workloads.Workload;

/** A kernel that is bound by memory, beside a copy on the same processor in the same rounds. */
record Bandwidth(Series kernel, double bytes, Series copy) {
  /** For a workload that knows its bytes, and the entry {@code copy} of its trial. */
  static Bandwidth of(Measured.Rounds rounds, Place place, String entry) {
    Series kernel = rounds.get(place.entry(entry));
    return new Bandwidth(kernel, kernel.fact(Workload.BYTES), copyOn(place, rounds));
  }

  /** A CPU's OpenCL driver copies on one thread, so its limit is the JVM device's on all. */
  static Series copyOn(Place place, Measured.Rounds rounds) {
    return rounds.get((place == Place.OPENCL_CPU ? Place.ALL_THREADS : place).entry("copy"));
  }

  double fractionOfCopy() {
    return copy.over(kernel) * bytes / copy.fact(Workload.BYTES);
  }

  void report(String name, Place place, Report report) {
    report.againstLimit(
        name, place.label(), bytes / kernel.median() / 1e6, fractionOfCopy(), "GB/s");
  }
}
