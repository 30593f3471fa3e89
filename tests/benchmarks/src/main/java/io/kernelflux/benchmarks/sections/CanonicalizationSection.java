package io.kernelflux.benchmarks.sections;

import static io.kernelflux.benchmarks.sections.Cells.each;
import static io.kernelflux.benchmarks.sections.Cells.qubits;
import static io.kernelflux.benchmarks.suite.Place.ALL_THREADS;
import static io.kernelflux.benchmarks.suite.Place.CUDA;
import static io.kernelflux.benchmarks.suite.Place.ONE_THREAD;
import static io.kernelflux.benchmarks.suite.Place.OPENCL_CPU;

import io.kernelflux.LoopStrategy;
import io.kernelflux.benchmarks.report.LogLogPlot;
import io.kernelflux.benchmarks.report.Numbers;
import io.kernelflux.benchmarks.report.Report;
import io.kernelflux.benchmarks.report.Table;
import io.kernelflux.benchmarks.results.Machine;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.results.Series;
import io.kernelflux.benchmarks.suite.Place;
import io.kernelflux.benchmarks.suite.Runner;
import io.kernelflux.benchmarks.suite.Setting;
import io.kernelflux.benchmarks.suite.Trial;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;

/** The standard form against size, for each device and strategy, beside the peers. */
final class CanonicalizationSection implements Section {
  private static final List<Integer> SIZES =
      List.of(100, 300, 1_000, 4_096, 10_000, 20_000, 100_000);
  private static final List<Integer> HEADLINE_SIZES = List.of(1_000, 4_096, 10_000);
  private static final List<Integer> LARGE = List.of(4_096, 10_000);
  private static final int LARGEST_FOR_ALL = 10_000;
  private static final int LARGEST_FOR_A_CPU = 20_000;
  private static final int LIMIT_STEPS = 2_000_000;

  private static final String HALF = ONE_THREAD.entry("half-width vectors");
  private static final String PLAIN = ONE_THREAD.entry("no Vector API");
  private static final String M4RI = "M4RI, without phases";
  private static final String STIM = "Stim";
  private static final String JULIA = "QuantumClifford, estimate";
  private static final String LOOKUP = "lookup";
  private static final String CYCLE = "cycle";

  @Override
  public String name() {
    return "canonicalization";
  }

  @Override
  public List<Trial> trials(Setting setting) {
    Trial warmUp = Trial.warmUp(2);
    for (Runner runner : List.of(Runner.JAVA, Runner.HALF_WIDTH, Runner.NO_VECTOR_API)) {
      for (int qubits : List.of(1_000, 4_096, 300, 100)) {
        warmUp.add(runner + " " + qubits, runner, "canonicalize jvm/1", qubits, "AUTO");
      }
    }
    // Small sizes come last, when the JIT has had time for the code that runs once for a job.
    Stream<Integer> sizes =
        SIZES.stream().sorted(Comparator.comparing(qubits -> qubits < LARGE.get(0)));
    return Stream.concat(Stream.of(warmUp), sizes.map(qubits -> trial(setting, qubits))).toList();
  }

  private static Trial trial(Setting setting, int qubits) {
    Trial trial = new Trial(qubits(qubits)).rounds(21);
    int size = setting.size(qubits);
    if (qubits < LARGE.get(0)) {
      trial.warmedFor(1);
    } else if (qubits >= LARGEST_FOR_ALL) {
      trial.rounds(11).warmedFor(qubits == LARGEST_FOR_A_CPU ? 0 : 0.1);
    }
    if (qubits <= LARGEST_FOR_ALL) {
      trial.add(M4RI, Runner.M4RI, "echelonize", size);
    }
    for (Place place : setting.places()) {
      for (LoopStrategy strategy : setting.strategies(place)) {
        // PoCL takes seconds to compile it, until it is in PoCL's cache.
        boolean slowToCompile = place == OPENCL_CPU && strategy == LoopStrategy.ATOMIC_BARRIER;
        if (takesPart(place, strategy == LoopStrategy.AUTO, qubits)
            && !(slowToCompile && setting.quick())) {
          trial.add(setting, place, strategy, "canonicalize", size, strategy);
        }
      }
      if (place == ONE_THREAD && qubits <= LARGEST_FOR_ALL) {
        trial.add(HALF, Runner.HALF_WIDTH, "canonicalize jvm/1", size, "AUTO");
        trial.add(PLAIN, Runner.NO_VECTOR_API, "canonicalize jvm/1", size, "AUTO");
      }
    }
    if (LARGE.contains(qubits)) {
      trial
          .add(LOOKUP, Runner.LIMITS, LOOKUP, LIMIT_STEPS)
          .add(CYCLE, Runner.LIMITS, CYCLE, LIMIT_STEPS);
    }
    return qubits <= LARGEST_FOR_ALL ? trial.add(STIM, Runner.STIM, "canonicalize", size) : trial;
  }

  private static boolean takesPart(Place place, boolean isAuto, int qubits) {
    if (qubits <= LARGEST_FOR_ALL) {
      return isAuto || !(place == ONE_THREAD || place == Place.OPENCL_GPU);
    }
    return isAuto && (place.isGpu() || (place.isJvm() && qubits <= LARGEST_FOR_A_CPU));
  }

  @Override
  public void report(Measured measured, Report report) {
    IntFunction<Measured.Rounds> at = qubits -> measured.trial(qubits(qubits));
    Series yardstick = at.apply(4_096).get(M4RI);
    BiFunction<String, Integer, Series> series =
        (entry, qubits) ->
            entry.equals(JULIA)
                ? JuliaPeers.estimate(yardstick, "QuantumClifford", "" + qubits)
                : at.apply(qubits).get(entry);
    List<String> entries =
        Stream.concat(
                at.apply(SIZES.get(0)).entries().keySet().stream()
                    .filter(entry -> entry.contains(":")),
                Stream.of(M4RI, STIM, JULIA))
            .toList();

    Table table = new Table("In ms, best / median:", "Qubits", SIZES);
    LogLogPlot plot =
        new LogLogPlot("Canonicalization of a dense state: median time in ms", "qubits");
    for (String entry : entries) {
      table.row(entry, each(SIZES, qubits -> series.apply(entry, qubits)));
      SIZES.forEach(qubits -> plot.add(entry, qubits, series.apply(entry, qubits).median()));
    }
    report.add(name(), plot);
    report.add(name(), table);
    for (int qubits : HEADLINE_SIZES) {
      for (String peer : List.of(M4RI, STIM, JULIA)) {
        report.againstPeer(
            "Canonicalization, " + qubits(qubits),
            auto(at.apply(qubits), ONE_THREAD),
            peer,
            series.apply(peer, qubits));
      }
    }
    headline(measured, at, report);
    targets(at, measured.machine().cores(), report);
    LARGE.forEach(qubits -> limits(at.apply(qubits), qubits, measured.machine().cores(), report));
  }

  private static void headline(Measured measured, IntFunction<Measured.Rounds> at, Report report) {
    Machine machine = measured.machine();
    Table table =
        new Table(
            "Median times in ms. %s, %d cores; %s."
                .formatted(machine.processor(), machine.cores(), machine.present().get("Java")),
            "Qubits",
            HEADLINE_SIZES);
    for (Place place : List.of(ONE_THREAD, ALL_THREADS, CUDA)) {
      table.row(
          "kernelflux, " + machine.present().getOrDefault(place.label(), place.label()),
          each(HEADLINE_SIZES, qubits -> auto(at.apply(qubits), place).median()));
    }
    for (String peer : List.of(M4RI, STIM)) {
      table.row(peer, each(HEADLINE_SIZES, qubits -> at.apply(qubits).get(peer).median()));
    }
    report.add(Report.HEADLINE, table);
  }

  private static void targets(IntFunction<Measured.Rounds> at, int cores, Report report) {
    List<Measured.Rounds> large = each(LARGE, at::apply);
    String both = "Canonicalization at 4,096 and 10,000 qubits: ";
    Function<Measured.Rounds, Double> overM4ri =
        rounds -> auto(rounds, ONE_THREAD).over(rounds.get(M4RI));
    new TreeMap<>(Map.of(100, 1.0, 300, 1.0, 1_000, 0.6, 4_096, 0.4, 10_000, 0.35))
        .forEach(
            (qubits, bound) ->
                report.atMost(
                    "Canonicalization at " + qubits(qubits) + ": one thread's time over M4RI's",
                    bound,
                    List.of(overM4ri.apply(at.apply(qubits)))));
    report.atMost(
        both + "time with half-width vectors over that with full ones",
        2.2,
        each(large, rounds -> rounds.get(HALF).over(auto(rounds, ONE_THREAD))));
    report.atLeast(
        both + "times as fast as Stim without the Vector API",
        2,
        each(large, rounds -> rounds.ratio(STIM, PLAIN)));
    report.atLeast(
        both + "speed-up for each core",
        0.85,
        each(large, rounds -> auto(rounds, ONE_THREAD).over(auto(rounds, ALL_THREADS)) / cores));
    report.atMost(
        both + "time on OpenCL's CPU over the JVM device's, both on all threads",
        3,
        each(large, rounds -> auto(rounds, OPENCL_CPU).over(auto(rounds, ALL_THREADS))));
    new TreeMap<>(Map.of(1_000, 0.4, 10_000, 5.0, 100_000, 2_000.0))
        .forEach(
            (qubits, millis) ->
                report.atMost(
                    "Canonicalization at " + qubits(qubits) + ": ms on CUDA",
                    millis,
                    List.of(auto(at.apply(qubits), CUDA).median())));
  }

  /** The limit of several cores is taken to be that of one, times their number. */
  private static void limits(Measured.Rounds rounds, int qubits, int cores, Report report) {
    for (Place place : List.of(ONE_THREAD, ALL_THREADS, OPENCL_CPU)) {
      Series perLookup =
          auto(rounds, place)
              .times((place == ONE_THREAD ? 1.0 : cores) / Lookups.toCanonicalize(qubits));
      report.againstLimit(
          "Elimination, " + qubits(qubits),
          place.label(),
          rounds.get(CYCLE).over(perLookup),
          rounds.get(LOOKUP).over(perLookup),
          "lookups a cycle and core");
    }
    double gigahertz = 1e-6 / rounds.get(CYCLE).median();
    if (qubits == LARGE.get(0) && gigahertz > 0) {
      report.add(
          "limits",
          "A core ran at about %s GHz, and made at most %s billion lookups a second."
              .formatted(
                  Numbers.rounded(gigahertz), Numbers.rounded(1e-6 / rounds.get(LOOKUP).best())));
    }
  }

  private static Series auto(Measured.Rounds rounds, Place place) {
    return rounds.get(place.entry(LoopStrategy.AUTO));
  }
}
