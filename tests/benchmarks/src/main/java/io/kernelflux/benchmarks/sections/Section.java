package io.kernelflux.benchmarks.sections;

import io.kernelflux.benchmarks.report.Machines;
import io.kernelflux.benchmarks.report.Report;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.suite.Setting;
import io.kernelflux.benchmarks.suite.Trial;
import java.util.List;
import java.util.Map;

/** A part of the suite that can be run alone. Its name is also that of its block in the page. */
public interface Section {
  String name();

  List<Trial> trials(Setting setting);

  /** Depends on the results alone, and states every target even if nothing was measured. */
  void report(Measured measured, Report report);

  static List<Section> all() {
    return List.of(
        new CanonicalizationSection(),
        new StabilizerSection(),
        new CircuitSection(),
        new QecSection(),
        new TensorSection(),
        new NetworksSection(),
        new DecSection(),
        new FieldsSection(),
        new MemorySection(),
        new GrowthSection(),
        new LoopSection(),
        new BusySection(),
        new LaunchSection(),
        new ChecksSection(),
        new CommandSection());
  }

  static Report reportOf(Map<String, Measured> processors, Map<String, Measured> gpus) {
    Report report = new Report();
    Machines.describe(processors, report);
    Machines.describe(gpus, report);
    for (Section section : all()) {
      Measured onGpus = gpus.getOrDefault(section.name(), Measured.NOTHING);
      section.report(
          processors.getOrDefault(section.name(), Measured.NOTHING).with(onGpus), report);
    }
    report.finish();
    return report;
  }
}
