package io.kernelflux.benchmarks.sections;

import static io.kernelflux.benchmarks.sections.Cells.each;

import io.kernelflux.benchmarks.report.Report;
import io.kernelflux.benchmarks.report.Table;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.suite.Runner;
import io.kernelflux.benchmarks.suite.Setting;
import io.kernelflux.benchmarks.suite.Trial;
import io.kernelflux.benchmarks.workloads.Catalog;
import io.kernelflux.cli.workloads.Workload;
import java.util.ArrayList;
import java.util.List;

/** Time and memory at one size and at ten times that, on one thread. */
final class GrowthSection implements Section {
  /** Work that grows exactly as it must would otherwise miss half of the time. */
  private static final double NOISE = 1.1;

  private static final List<Case> CASES =
      List.of(
          new Case("Canonicalization", 1_000, 10_000, 3, 2, "canonicalize jvm/1 %d AUTO", ""),
          new Case(
              "Abelian permute", 9, 16, 1, 1, "permute jvm/1 legs:%d", "tensor-copy jvm/1 legs:%d"),
          new Case(
              "Advection-diffusion",
              224,
              707,
              1,
              1,
              "dec jvm/1 %d advection-diffusion",
              "dec jvm/1 %d copy"),
          new Case("DEC set-up", 224, 707, 1, 1, "dec jvm/1 %d setup", ""));

  /**
   * The sizes are as the requests take them, and the powers are those of the algorithm's needs.
   *
   * @param copy for work that is bound by memory, a copy of as many bytes
   */
  private record Case(
      String name,
      int small,
      int large,
      int timePower,
      int memoryPower,
      String request,
      String copy) {}

  @Override
  public String name() {
    return "growth";
  }

  @Override
  public List<Trial> trials(Setting setting) {
    List<Trial> trials = new ArrayList<>();
    Trial peaks = new Trial("peak").once();
    for (Case each : CASES) {
      Trial times = new Trial(each.name()).rounds(5).warmedFor(each.copy().isEmpty() ? 2 : 0.5);
      for (boolean large : List.of(false, true)) {
        String entry = large ? "large" : "small";
        int size = setting.size(large ? each.large() : each.small());
        times.add(entry, Runner.JAVA, each.request().formatted(size));
        if (!each.copy().isEmpty()) {
          times.add(entry + " copy", Runner.JAVA, each.copy().formatted(size));
        }
        peaks.add(each.name() + " " + entry, Runner.JAVA, "peak", each.request().formatted(size));
      }
      trials.add(times);
    }
    trials.add(peaks);
    return trials;
  }

  @Override
  public void report(Measured measured, Report report) {
    Table table =
        new Table(
            "The factors by which time and peak device memory grow, and by which they need to:",
            "Work",
            "From",
            "To",
            "Time",
            "Needed",
            "A copy's time",
            "Memory",
            "Needed");
    List<Double> times = new ArrayList<>();
    List<Double> memories = new ArrayList<>();
    for (Case each : CASES) {
      Measured.Rounds rounds = measured.trial(each.name());
      double from = rounds.get("small").fact(Workload.SIZE);
      double to = rounds.get("large").fact(Workload.SIZE);
      double time = rounds.ratio("large", "small");
      double copy = rounds.ratio("large copy", "small copy");
      double memory = peak(measured, each, "large") / peak(measured, each, "small");
      double neededTime = Math.pow(to / from, each.timePower());
      double neededMemory = Math.pow(to / from, each.memoryPower());
      table.row(
          each.name(),
          Table.count(from),
          Table.count(to),
          time,
          neededTime,
          copy,
          memory,
          neededMemory);
      times.add(time / (copy > neededTime ? copy : neededTime));
      memories.add(memory / neededMemory);
    }
    report.add(name(), table);
    report.atMost(
        "Growth of time over the need: qubits, tensor elements, triangles, and their set-up",
        NOISE,
        times);
    report.atMost("Growth of memory: the same", NOISE, memories);
  }

  private static double peak(Measured measured, Case each, String entry) {
    return measured.trial("peak").get(each.name() + " " + entry).fact(Catalog.PEAK_BYTES);
  }
}
