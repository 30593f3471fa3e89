package io.kernelflux.benchmarks.sections;

import static io.kernelflux.benchmarks.sections.Cells.PLACES;
import static io.kernelflux.benchmarks.sections.Cells.each;
import static io.kernelflux.benchmarks.sections.Cells.qubits;
import static io.kernelflux.benchmarks.suite.Place.ALL_THREADS;
import static io.kernelflux.benchmarks.suite.Place.CUDA;
import static io.kernelflux.benchmarks.suite.Place.OPENCL_CPU;

import io.kernelflux.benchmarks.report.Report;
import io.kernelflux.benchmarks.report.Table;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.results.Series;
import io.kernelflux.benchmarks.suite.Place;
import io.kernelflux.benchmarks.suite.Runner;
import io.kernelflux.benchmarks.suite.Setting;
import io.kernelflux.benchmarks.suite.Trial;
import io.kernelflux.benchmarks.workloads.Catalog;
import io.kernelflux.cli.workloads.Workload;
import java.util.List;
import java.util.function.Function;

/** The device memory that a canonicalization takes. */
final class MemorySection implements Section {

  private static final List<Integer> SIZES = List.of(4_096, 5_041, 10_000);

  private static final String PEAK = "peak";

  @Override
  public String name() {
    return "memory";
  }

  @Override
  public List<Trial> trials(Setting setting) {
    Trial trial = new Trial(PEAK).once();
    for (Place place : setting.places()) {
      SIZES.forEach(
          qubits ->
              trial.add(
                  place.entry(qubits),
                  Runner.JAVA,
                  "peak canonicalize",
                  setting.id(place),
                  setting.size(qubits),
                  "AUTO"));
    }
    return List.of(trial);
  }

  @Override
  public void report(Measured measured, Report report) {
    Function<Place, List<Double>> peaks =
        place -> each(SIZES, qubits -> overPacked(measured.trial(PEAK).get(place.entry(qubits))));
    Table table =
        new Table(
            "The peak over the packed tableau's size, the tableau included:", "Qubits", SIZES);
    PLACES.forEach(place -> table.row(place.label(), peaks.apply(place)));
    report.add(name(), table);
    report.atMost(
        "Peak memory of the JVM device at 4,096, 5,041 and 10,000 qubits, over the packed tableau",
        2.2,
        peaks.apply(ALL_THREADS));
    report.atMost("The same on OpenCL's CPU", 2.2, peaks.apply(OPENCL_CPU));
    report.atMost("The same on CUDA", 2.2, peaks.apply(CUDA));
  }

  private static double overPacked(Series series) {
    double qubits = series.fact(Workload.SIZE);
    return series.fact(Catalog.PEAK_BYTES)
        / (2 * qubits * Math.ceil(qubits / Long.SIZE) * Long.BYTES);
  }
}
