package io.kernelflux.benchmarks.sections;

import io.kernelflux.benchmarks.report.Report;
import io.kernelflux.benchmarks.report.Table;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.results.Series;
import io.kernelflux.benchmarks.suite.Runner;
import io.kernelflux.benchmarks.suite.Setting;
import io.kernelflux.benchmarks.suite.Trial;
import io.kernelflux.benchmarks.workloads.Poissons;
import io.kernelflux.cli.workloads.Workload;
import java.util.ArrayList;
import java.util.List;

/** Poisson's equation from mesh to solution, on one thread, beside scikit-fem with PyAMG. */
final class FieldsSection implements Section {
  private static final String PEER = "scikit-fem with PyAMG";
  private static final String SMALL = "small";
  private static final String LARGE = "large";
  private static final List<Case> CASES = List.of(new Case(2, 315, 999), new Case(3, 45, 99));

  /** The cells along a side, for a tenth of a million vertices and for a million. */
  private record Case(int dimension, int small, int large) {
    String name() {
      return dimension + "-D";
    }
  }

  @Override
  public String name() {
    return "fields";
  }

  @Override
  public List<Trial> trials(Setting setting) {
    List<Trial> trials = new ArrayList<>();
    for (Case each : CASES) {
      int large = setting.size(each.large());
      trials.add(
          new Trial(each.name())
              .rounds(3)
              .warmedFor(2)
              .slices(0.5)
              .add(
                  SMALL, Runner.JAVA, "poisson jvm/1", each.dimension(), setting.size(each.small()))
              .add(LARGE, Runner.JAVA, "poisson jvm/1", each.dimension(), large)
              .add(PEER, Runner.SCIKIT_FEM, "poisson", each.dimension(), large));
    }
    return trials;
  }

  @Override
  public void report(Measured measured, Report report) {
    Table table =
        new Table(
            "",
            "Mesh",
            "Solver",
            "Vertices",
            "ms, best / median",
            "Iterations",
            "Largest value, millionths",
            "Heap, MB");
    List<Measured.Rounds> trials = CASES.stream().map(each -> measured.trial(each.name())).toList();
    for (Case each : CASES) {
      Measured.Rounds rounds = measured.trial(each.name());
      for (String entry : List.of(SMALL, LARGE, PEER)) {
        Series series = rounds.get(entry);
        table.row(
            each.name(),
            entry.equals(PEER) ? PEER : "kernelflux",
            Table.count(series.fact(Workload.SIZE)),
            series,
            Table.count(series.fact(Poissons.ITERATIONS)),
            Table.count(series.fact(Poissons.PEAK)),
            series.fact(Poissons.HEAP_BYTES) / 1e6);
      }
      report.againstPeer(
          "Poisson, a million vertices, " + each.name(),
          rounds.get(LARGE),
          "scikit-fem",
          rounds.get(PEER));
    }
    report.add(name(), table);
    report.atMost(
        "Poisson on a million vertices, 2-D and 3-D: iterations to 1e-8",
        30,
        trials.stream().map(rounds -> rounds.get(LARGE).fact(Poissons.ITERATIONS)).toList());
    report.atLeast(
        "The same from mesh to solution, one thread: times as fast as " + PEER,
        3,
        trials.stream().map(rounds -> rounds.ratio(PEER, LARGE)).toList());
    report.atMost(
        "The same: time at ten times the vertices, over that before",
        13,
        trials.stream().map(rounds -> forTenfold(rounds, rounds.ratio(LARGE, SMALL))).toList());
    report.atMost(
        "The same for memory",
        13,
        trials.stream()
            .map(rounds -> forTenfold(rounds, growth(rounds, Poissons.HEAP_BYTES)))
            .toList());
  }

  /** A lattice cannot have exactly a tenth of the vertices. */
  private static double forTenfold(Measured.Rounds rounds, double growth) {
    return growth * 10 / growth(rounds, Workload.SIZE);
  }

  private static double growth(Measured.Rounds rounds, String fact) {
    return rounds.get(LARGE).fact(fact) / rounds.get(SMALL).fact(fact);
  }
}
