package io.kernelflux.benchmarks.sections;

import static io.kernelflux.benchmarks.sections.Cells.PLACES;
import static io.kernelflux.benchmarks.sections.Cells.PLACE_LABELS;
import static io.kernelflux.benchmarks.sections.Cells.each;
import static io.kernelflux.benchmarks.sections.Cells.everywhere;
import static io.kernelflux.benchmarks.suite.Place.ALL_THREADS;
import static io.kernelflux.benchmarks.suite.Place.CUDA;
import static io.kernelflux.benchmarks.suite.Place.ONE_THREAD;
import static io.kernelflux.benchmarks.suite.Place.OPENCL_CPU;

import io.kernelflux.benchmarks.report.Report;
import io.kernelflux.benchmarks.report.Table;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.results.Series;
import io.kernelflux.benchmarks.suite.Place;
import io.kernelflux.benchmarks.suite.Setting;
import io.kernelflux.benchmarks.suite.Trial;
import io.kernelflux.cli.workloads.Workload;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;

/** Permutes and their plans, beside a copy and TensorKit. */
final class TensorSection implements Section {
  private static final List<String> SMALL_SU2 =
      List.of("su2-ipepo", "su2-jmax1", "su2-jmax2", "su2-jmax3");
  private static final List<String> SMALL_ABELIAN = List.of("trivial", "u1");
  private static final List<String> LARGE_SU2 = List.of("large-su2", "large-fz2-u1-su2");
  private static final List<String> LARGE_ABELIAN = List.of("large-u1");
  private static final List<String> SMALL = joined(SMALL_SU2, SMALL_ABELIAN);
  private static final List<String> LARGE = joined(LARGE_ABELIAN, LARGE_SU2);
  private static final List<String> ALL = joined(SMALL, LARGE);
  private static final List<Integer> BLOCK_SIDES = List.of(16, 256);
  private static final String PEER = "TensorKit, estimate";

  @Override
  public String name() {
    return "tensor";
  }

  /** Plans come last: once the planner is hot, the JIT is busy with it for a long time. */
  @Override
  public List<Trial> trials(Setting setting) {
    Function<String, String> sized = name -> setting.quick() && LARGE.contains(name) ? "u1" : name;
    Trial small = new Trial("small").slices(0.04);
    Trial compose = new Trial("compose").slices(0.04).rounds(5);
    for (Place place : setting.places()) {
      SMALL.forEach(name -> small.add(setting, place, name, "permute", name));
      BLOCK_SIDES.forEach(
          side -> compose.add(setting, place, side, "permute", "compose:" + setting.size(side)));
    }
    List<Trial> trials = new ArrayList<>();
    trials.add(
        Trial.warmUp(1.5)
            .add(setting, ONE_THREAD, "generic", "permute", "su2-jmax1")
            .add(setting, ONE_THREAD, "Abelian", "permute", "u1"));
    trials.add(JuliaPeers.withYardstick(small, setting));
    for (String name : LARGE) {
      Trial large = new Trial(name).warmedFor(0.4).rounds(15);
      for (Place place : setting.places()) {
        large.add(setting, place, name, "permute", sized.apply(name));
        large.add(setting, place, "copy", "tensor-copy", sized.apply(name));
      }
      trials.add(JuliaPeers.withYardstick(large, setting));
    }
    Trial plans = new Trial("plans").warmedFor(0.5);
    ALL.forEach(name -> plans.add(setting, ONE_THREAD, name, "plan", sized.apply(name)));
    // What runs once for a plan is compiled only after thousands of plans.
    Trial planner = Trial.warmUp(5).add(setting, ONE_THREAD, "plan", "plan", SMALL.get(0));
    return joined(trials, List.of(compose, planner, JuliaPeers.withYardstick(plans, setting)));
  }

  @Override
  public void report(Measured measured, Report report) {
    Table permutes =
        new Table("A permute in ms, best / median:", "Case", "Elements", PLACE_LABELS, PEER);
    Table plans = new Table("", "Plan from empty caches", "ms", PEER);
    Measured.Rounds planned = measured.trial("plans");
    for (String name : ALL) {
      Measured.Rounds rounds = trialOf(measured, name);
      Series ours = rounds.get(ONE_THREAD.entry(name));
      Series peer = JuliaPeers.estimate(rounds, "TensorKit", name);
      permutes.row(
          "`" + name + "`", Table.count(ours.fact(Workload.SIZE)), everywhere(rounds, name), peer);
      permutes.row("A copy of it", Double.NaN, everywhere(rounds, "copy"), Series.NONE);
      plans.row("`" + name + "`", planned.get(ONE_THREAD.entry(name)), peerPlan(planned, name));
      report.againstPeer("Permute, " + name, ours, PEER, peer);
      PLACES.forEach(
          place -> Bandwidth.of(rounds, place, name).report("Permute, " + name, place, report));
    }
    Table compose = new Table("", "Square of a matrix of five blocks, ms", PLACE_LABELS);
    BLOCK_SIDES.forEach(
        side -> compose.row("Blocks of side " + side, everywhere(measured.trial("compose"), side)));
    Stream.of(permutes, plans, compose).forEach(table -> report.add(name(), table));
    targets(measured, report);
    DoubleSummaryStatistics small = speedUps(measured, SMALL_SU2);
    DoubleSummaryStatistics large = speedUps(measured, LARGE);
    report.headline(
        "On one thread, small SU(2) tensors are permuted an estimated %s to %s times as fast as by TensorKit.jl,\nand large tensors %s to %s times.",
        List.of(small.getMin(), small.getMax(), large.getMin(), large.getMax()));
  }

  private static DoubleSummaryStatistics speedUps(Measured measured, List<String> names) {
    return names.stream().mapToDouble(name -> speedUp(measured, name)).summaryStatistics();
  }

  private static double speedUp(Measured measured, String name) {
    Measured.Rounds rounds = trialOf(measured, name);
    return JuliaPeers.estimate(rounds, "TensorKit", name).over(rounds.get(ONE_THREAD.entry(name)));
  }

  private static void targets(Measured measured, Report report) {
    Measured.Rounds small = measured.trial("small");
    Measured.Rounds plans = measured.trial("plans");
    Function<String, Double> speedUp = name -> speedUp(measured, name);
    report.atLeast(
        "Small SU(2) permutes, one thread: times as fast as TensorKit (estimate)",
        5,
        each(SMALL_SU2, speedUp));
    report.atLeast("Small Abelian permutes: the same", 1, each(SMALL_ABELIAN, speedUp));
    for (Place place : List.of(ONE_THREAD, ALL_THREADS)) {
      Function<String, Double> overCopy =
          name -> measured.trial(name).ratio(place.entry(name), place.entry("copy"));
      report.atMost(
          "Large Abelian permute, " + place.label() + ": time over a copy's",
          2,
          each(LARGE_ABELIAN, overCopy));
      report.atMost(
          "Large permutes with SU(2), " + place.label() + ": the same",
          3,
          each(LARGE_SU2, overCopy));
    }
    report.atMost(
        "Large permutes on OpenCL's CPU: time over a copy's on all threads",
        4,
        each(
            LARGE,
            name -> measured.trial(name).ratio(OPENCL_CPU.entry(name), ALL_THREADS.entry("copy"))));
    report.atLeast(
        "Plans with SU(2): times as fast as TensorKit (estimate)",
        3,
        each(
            joined(SMALL_SU2, LARGE_SU2),
            name -> peerPlan(plans, name).over(plans.get(ONE_THREAD.entry(name)))));
    report.atMost(
        "Small permutes: ms on CUDA",
        0.010,
        each(SMALL, name -> small.get(CUDA.entry(name)).median()));
    report.atLeast(
        "Large permutes on CUDA: share of a copy's bandwidth",
        0.6,
        each(LARGE, name -> Bandwidth.of(measured.trial(name), CUDA, name).fractionOfCopy()));
  }

  private static Measured.Rounds trialOf(Measured measured, String name) {
    return measured.trial(SMALL.contains(name) ? "small" : name);
  }

  private static Series peerPlan(Measured.Rounds plans, String name) {
    return JuliaPeers.estimate(plans, "TensorKit", name + " plan");
  }

  private static <T> List<T> joined(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
