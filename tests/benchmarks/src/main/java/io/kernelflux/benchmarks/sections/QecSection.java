package io.kernelflux.benchmarks.sections;

import static io.kernelflux.benchmarks.sections.Cells.PLACE_LABELS;
import static io.kernelflux.benchmarks.sections.Cells.everywhere;
import static io.kernelflux.benchmarks.suite.Place.ONE_THREAD;

import io.kernelflux.benchmarks.report.Report;
import io.kernelflux.benchmarks.report.Table;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.suite.Place;
import io.kernelflux.benchmarks.suite.Runner;
import io.kernelflux.benchmarks.suite.Setting;
import io.kernelflux.benchmarks.suite.Trial;
import io.kernelflux.benchmarks.workloads.Memories;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;

/** Error correction: each stage from a noisy circuit to a logical error rate. */
final class QecSection implements Section {
  private static final List<Integer> DISTANCES = List.of(11, 25);

  @Override
  public String name() {
    return "qec";
  }

  @Override
  public List<Trial> trials(Setting setting) {
    List<Trial> trials = new ArrayList<>();
    DISTANCES.forEach(distance -> trials.add(sampling(setting, distance)));
    DISTANCES.forEach(distance -> trials.add(deriving(setting, distance)));
    trials.addAll(BicycleRows.trials(setting));
    return trials;
  }

  @Override
  public void report(Measured measured, Report report) {
    reportSampling(measured, report);
    reportDeriving(measured, report);
    BicycleRows.report(name(), measured, report);
  }

  private static Trial sampling(Setting setting, int distance) {
    Trial trial = new Trial("detect " + distance).warmedFor(2);
    trial.add("Stim", Runner.STIM, "detect", memoryFile(setting, distance));
    for (Place place : setting.places()) {
      // Enough shots for several batches, so that computing and copying overlap.
      int steps = setting.size(place.isGpu() ? 512 : 16);
      trial.add(setting, place, "detect", "detect", setting.size(distance), steps);
    }
    return trial;
  }

  private void reportSampling(Measured measured, Report report) {
    Table table =
        new Table("Sampling 1,024 shots in ms, best / median:", "Circuit", PLACE_LABELS, "Stim");
    List<Double> speedUps = new ArrayList<>();
    for (int distance : DISTANCES) {
      Measured.Rounds rounds = measured.trial("detect " + distance);
      String label = "Detectors of the surface code, distance " + distance;
      String ours = ONE_THREAD.entry("detect");
      table.row(label, everywhere(rounds, "detect"), rounds.get("Stim"));
      report.againstPeer(label, rounds.get(ours), "Stim", rounds.get("Stim"));
      speedUps.add(rounds.ratio("Stim", ours));
    }
    report.add(name(), table);
    report.atLeast("Sampling detectors, one thread: times as fast as Stim", 2, speedUps);
  }

  /** No device takes part. Both sides fold the rounds, and neither decomposes errors. */
  private static Trial deriving(Setting setting, int distance) {
    return new Trial("errors " + distance)
        .warmedFor(2)
        .add("Stim", Runner.STIM, "errors", memoryFile(setting, distance))
        .add(setting, ONE_THREAD, "errors", "errors", setting.size(distance));
  }

  private void reportDeriving(Measured measured, Report report) {
    Table table =
        new Table("Deriving an error model in ms, best / median:", "Circuit", "One thread", "Stim");
    List<Double> speedUps = new ArrayList<>();
    for (int distance : DISTANCES) {
      Measured.Rounds rounds = measured.trial("errors " + distance);
      String label = "Error model of the surface code, distance " + distance;
      String ours = ONE_THREAD.entry("errors");
      table.row(label, rounds.get(ours), rounds.get("Stim"));
      report.againstPeer(label, rounds.get(ours), "Stim", rounds.get("Stim"));
      speedUps.add(rounds.ratio("Stim", ours));
    }
    report.add(name(), table);
    report.atLeast("Deriving error models, one thread: times as fast as Stim", 1, speedUps);
  }

  /** Writes a memory experiment for Stim to read, and returns the file's name. */
  private static String memoryFile(Setting setting, int distance) {
    String file = "memory-" + distance + ".stim";
    try {
      Files.writeString(
          setting.scratch().resolve(file), Memories.ofDistance(setting.size(distance)).toString());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return file;
  }
}
