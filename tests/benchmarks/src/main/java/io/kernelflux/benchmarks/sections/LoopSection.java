package io.kernelflux.benchmarks.sections;

import static io.kernelflux.benchmarks.sections.Cells.PLACES;
import static io.kernelflux.benchmarks.sections.Cells.each;
import static io.kernelflux.benchmarks.suite.Place.ALL_THREADS;
import static io.kernelflux.benchmarks.suite.Place.CUDA;
import static io.kernelflux.benchmarks.suite.Place.ONE_THREAD;

import io.kernelflux.LoopStrategy;
import io.kernelflux.benchmarks.report.Numbers;
import io.kernelflux.benchmarks.report.Report;
import io.kernelflux.benchmarks.report.Table;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.suite.Place;
import io.kernelflux.benchmarks.suite.Setting;
import io.kernelflux.benchmarks.suite.Trial;
import java.util.List;
import java.util.stream.Stream;

/** An iteration under each strategy, and whether {@code AUTO} takes the fastest. */
final class LoopSection implements Section {
  private static final List<LoopStrategy> STRATEGIES = List.of(LoopStrategy.values());
  private static final List<LoopStrategy> CHEAP_ON_A_GPU =
      List.of(LoopStrategy.HOST_ASYNC, LoopStrategy.NATIVE_BARRIER, LoopStrategy.ATOMIC_BARRIER);
  private static final String EMPTY = "Empty";

  /** Long enough for {@code AUTO} to compile a barrier on OpenCL's CPU. */
  private static final Case LONG = new Case(64, 125_000);

  private static final List<Case> CASES =
      List.of(
          new Case(64, 500),
          new Case(4_096, 500),
          new Case(65_536, 100),
          new Case(1_000_000, 20),
          LONG);
  private static final List<String> NAMES =
      Stream.concat(Stream.of(EMPTY), CASES.stream().map(Case::name)).toList();

  private record Case(int floats, int iterations) {
    String name() {
      return Numbers.whole(floats) + " floats, " + Numbers.whole(iterations) + " times";
    }
  }

  @Override
  public String name() {
    return "loops";
  }

  @Override
  public List<Trial> trials(Setting setting) {
    Trial empty = new Trial(EMPTY).rounds(5).slices(0.03);
    for (Place place : setting.places()) {
      setting
          .strategies(place)
          .forEach(strategy -> empty.add(setting, place, strategy, "loop", strategy));
    }
    return Stream.concat(Stream.of(empty), CASES.stream().map(each -> trial(setting, each)))
        .toList();
  }

  private static Trial trial(Setting setting, Case loop) {
    Trial trial =
        new Trial(loop.name()).rounds(loop.equals(LONG) ? 1 : 5).slices(0.03).warmedFor(0.15);
    for (Place place : setting.places()) {
      for (LoopStrategy strategy : setting.strategies(place)) {
        // Waiting for each iteration is never the fastest, and would take most of the run.
        if (strategy != LoopStrategy.HOST_SYNC && !(loop.equals(LONG) && place.isJvm())) {
          trial.add(
              setting,
              place,
              strategy,
              "two-phases",
              setting.size(loop.floats()),
              setting.size(loop.iterations()),
              strategy);
        }
      }
    }
    return trial;
  }

  @Override
  public void report(Measured measured, Report report) {
    Table table =
        new Table(
            "An iteration in µs, best / median:",
            "Device",
            "Loop",
            each(STRATEGIES, strategy -> "`" + strategy + "`"));
    for (Place place : PLACES) {
      for (String name : NAMES) {
        table.row(
            place.label(),
            name,
            each(
                STRATEGIES,
                strategy -> measured.trial(name).get(place.entry(strategy)).times(1000)));
      }
    }
    report.add(name(), table);

    for (Place place : List.of(ONE_THREAD, ALL_THREADS)) {
      report.atMost(
          "Five loops, " + place.label() + ": `AUTO`'s time over the fastest strategy's",
          1.25,
          each(
              NAMES.subList(0, NAMES.indexOf(LONG.name())),
              name -> autoOverFastest(measured.trial(name), place)));
    }
    report.atMost(
        "An empty iteration of `HOST_ASYNC` and of both barriers: µs on CUDA",
        2,
        each(
            CHEAP_ON_A_GPU,
            strategy -> 1000 * measured.trial(EMPTY).get(CUDA.entry(strategy)).median()));
  }

  private static double autoOverFastest(Measured.Rounds rounds, Place place) {
    return STRATEGIES.stream()
        .filter(strategy -> strategy != LoopStrategy.AUTO)
        .mapToDouble(
            strategy -> rounds.ratio(place.entry(LoopStrategy.AUTO), place.entry(strategy)))
        .filter(Double::isFinite)
        .max()
        .orElse(Double.NaN);
  }
}
