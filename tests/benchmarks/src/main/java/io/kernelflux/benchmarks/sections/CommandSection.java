package io.kernelflux.benchmarks.sections;

import static io.kernelflux.benchmarks.sections.Cells.PLACE_LABELS;

import io.kernelflux.benchmarks.report.Report;
import io.kernelflux.benchmarks.report.Table;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.results.Series;
import io.kernelflux.benchmarks.suite.Place;
import io.kernelflux.benchmarks.suite.Runner;
import io.kernelflux.benchmarks.suite.Setting;
import io.kernelflux.benchmarks.suite.Trial;
import io.kernelflux.benchmarks.workloads.Commands;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.Stream;

/** Whole runs of the command: start-up, refusals and a very large file. */
final class CommandSection implements Section {
  private static final String LARGE_FILE = "large-file";
  private static final String COLD = "cold";
  private static final String WARM = "warm";

  @Override
  public String name() {
    return "command";
  }

  @Override
  public List<Trial> trials(Setting setting) {
    // The first call builds the command, if need be.
    Trial startUp = new Trial("start-up").rounds(7).slices(0).warmedFor(0.001);
    startUp.add("auto", Runner.JAVA, "command jvm canonicalize auto");
    setting.places().stream()
        .filter(place -> place != Place.ONE_THREAD)
        .forEach(
            place ->
                startUp.add(
                    place.label(), Runner.JAVA, "command jvm canonicalize", setting.id(place)));
    Stream.of("tensor", "dec").forEach(name -> startUp.add(name, Runner.JAVA, "command jvm", name));
    int qubits = setting.size(4_096);
    startUp.add(COLD, Runner.JAVA, "command jvm file", qubits);
    startUp.add(WARM, Runner.JAVA, "command jvm/1 file-warm", qubits);
    Trial warmUp = Trial.warmUp(8).add(WARM, Runner.JAVA, "command jvm/1 file-warm", qubits);
    Trial refusals = new Trial("refusals").once().rounds(2);
    Commands.REFUSALS.forEach(name -> refusals.add(name, Runner.JAVA, "command jvm", name));
    Trial large =
        new Trial(LARGE_FILE)
            .once()
            .add(LARGE_FILE, Runner.JAVA, "command jvm", "file", setting.size(32_768));
    return List.of(warmUp, startUp, refusals, large);
  }

  @Override
  public void report(Measured measured, Report report) {
    BiFunction<String, String, Series> seconds =
        (trial, entry) -> measured.trial(trial).get(entry).times(0.001);
    Series small = seconds.apply("start-up", "auto");
    Series cold = seconds.apply("start-up", COLD);
    Series warm = seconds.apply("start-up", WARM);
    Series large = seconds.apply(LARGE_FILE, LARGE_FILE);
    Table table =
        new Table("", "From start to exit", "s, best / median")
            .row("`canonicalize`, a small example, on the device that `auto` takes", small);
    PLACE_LABELS.forEach(
        place -> table.row("The same on " + place, seconds.apply("start-up", place)));
    table
        .row("`tensor apply`, a small example", seconds.apply("start-up", "tensor"))
        .row("`dec eval`, a small example", seconds.apply("start-up", "dec"))
        .row("`canonicalize`, 4,096 qubits from text file to text file", cold)
        .row("The same work in a warm JVM, on one thread", warm)
        .row(
            "`canonicalize`, 32,768 qubits from text file to text file, in a heap of 2 GiB", large);
    Commands.REFUSALS.forEach(
        name ->
            table.row(
                "Refusing `" + name + "`, in a heap of 256 MiB", seconds.apply("refusals", name)));
    report.add(name(), table);

    report.atMost(
        "Canonicalizing a small example, from start to exit: s", 1, List.of(small.median()));
    report.atMost(
        "The command on 4,096 qubits: its time over its warm time plus the small example's",
        2,
        List.of(cold.median() / (warm.median() + small.median())));
    report.atMost(
        "Refusing each of nine bad inputs in a heap of 256 MiB: the slowest, in s",
        1,
        List.of(
            Commands.REFUSALS.stream()
                .mapToDouble(name -> seconds.apply("refusals", name).median())
                .max()
                .orElseThrow()));
    boolean failed =
        measured.failures().keySet().stream().anyMatch(what -> what.startsWith(LARGE_FILE));
    report.atMost(
        "32,768 qubits from text file to text file in a heap of 2 GiB: failed runs",
        0,
        List.of(failed ? 1 : large.measured() ? 0 : Double.NaN));
  }
}
