package io.kernelflux.benchmarks.sections;

import static io.kernelflux.benchmarks.sections.Cells.PLACES;
import static io.kernelflux.benchmarks.sections.Cells.PLACE_LABELS;
import static io.kernelflux.benchmarks.sections.Cells.each;
import static io.kernelflux.benchmarks.sections.Cells.everywhere;
import static io.kernelflux.benchmarks.sections.Cells.qubits;
import static io.kernelflux.benchmarks.suite.Place.ONE_THREAD;

import io.kernelflux.benchmarks.report.Report;
import io.kernelflux.benchmarks.report.Table;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.results.Series;
import io.kernelflux.benchmarks.suite.Place;
import io.kernelflux.benchmarks.suite.Runner;
import io.kernelflux.benchmarks.suite.Setting;
import io.kernelflux.benchmarks.suite.Trial;
import io.kernelflux.benchmarks.workloads.Circuits;
import io.kernelflux.cli.workloads.Workload;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.List;

/** Circuits from |0...0>, beside Stim on the same text. */
final class CircuitSection implements Section {
  private static final Case BRICKWORK =
      new Case("brickwork", 4_096, "Brickwork, depth 100, 4,096 qubits");
  private static final Case MEMORY = new Case("memory", 25, "Surface-code memory, distance 25");

  private record Case(String name, int size, String label) {}

  @Override
  public String name() {
    return "circuits";
  }

  @Override
  public List<Trial> trials(Setting setting) {
    Trial brickwork = trial(setting, BRICKWORK);
    int qubits = setting.size(BRICKWORK.size());
    for (Place place : setting.places()) {
      brickwork.add(setting, place, "dense", "circuit", BRICKWORK.name(), qubits, "dense");
      // Two bits for each letter, read and written.
      brickwork.add(setting, place, "copy", "copy", qubits * qubits / 2);
    }
    Trial warmUp = Trial.warmUp(2.5);
    for (Case each : List.of(BRICKWORK, MEMORY)) {
      warmUp.add(
          setting,
          ONE_THREAD,
          each.name(),
          "circuit",
          each.name(),
          setting.size(each.size()),
          "new");
    }
    return List.of(warmUp, brickwork, trial(setting, MEMORY));
  }

  private static Trial trial(Setting setting, Case circuit) {
    int size = setting.size(circuit.size());
    String file = circuit.name() + ".stim";
    try {
      Files.writeString(
          setting.scratch().resolve(file), Circuits.named(circuit.name(), size).toString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    Trial trial = new Trial(circuit.name()).add("Stim", Runner.STIM, "circuit", file);
    for (Place place : setting.places()) {
      for (String way : List.of("new", "compiled")) {
        trial.add(setting, place, way, "circuit", circuit.name(), size, way);
      }
    }
    return trial;
  }

  @Override
  public void report(Measured measured, Report report) {
    Table table = new Table("In ms, best / median:", "Circuit", PLACE_LABELS, "Stim");
    for (Case each : List.of(BRICKWORK, MEMORY)) {
      Measured.Rounds rounds = measured.trial(each.name());
      table.row(each.label(), everywhere(rounds, "new"), rounds.get("Stim"));
      table.row("The same, already compiled", everywhere(rounds, "compiled"), Series.NONE);
      table.row(
          "The same, on a dense state on the device", everywhere(rounds, "dense"), Series.NONE);
      report.againstPeer(
          each.label(), rounds.get(ONE_THREAD.entry("new")), "Stim", rounds.get("Stim"));
    }
    report.add(name(), table);

    Measured.Rounds brickwork = measured.trial(BRICKWORK.name());
    report.atMost(
        "Brickwork circuit, with compiling, one thread: time over Stim's",
        1,
        List.of(brickwork.ratio(ONE_THREAD.entry("new"), "Stim")));
    for (Place place : PLACES) {
      Series copy = Bandwidth.copyOn(place, brickwork);
      new Bandwidth(
              brickwork.get(place.entry("dense")),
              Circuits.BRICKWORK_DEPTH * copy.fact(Workload.BYTES),
              copy)
          .report("Brickwork on a dense state", place, report);
    }
  }
}
