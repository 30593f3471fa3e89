package io.kernelflux.benchmarks.sections;

import static io.kernelflux.benchmarks.sections.Cells.PLACE_LABELS;
import static io.kernelflux.benchmarks.sections.Cells.everywhere;
import static io.kernelflux.benchmarks.suite.Place.ONE_THREAD;
import static java.util.Objects.requireNonNull;

import io.kernelflux.benchmarks.report.Numbers;
import io.kernelflux.benchmarks.report.Report;
import io.kernelflux.benchmarks.report.Table;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.suite.Place;
import io.kernelflux.benchmarks.suite.Setting;
import io.kernelflux.benchmarks.suite.Trial;
import java.util.ArrayList;
import java.util.List;

/** The rows of {@link QecSection} that decode bivariate bicycle codes and bound their distance. */
final class BicycleRows {
  /** ldpc 2.4.1's BP+OSD-0, with 100 iterations of min-sum, was timed on one thread of a Zen 4. */
  private record Memory(String code, int shots, double ldpcMillis) {}

  private static final List<Memory> MEMORIES =
      List.of(new Memory("bb-72", 4000, 2.25), new Memory("bb-144", 1000, 43));

  /** A batch ends with a few hard shots, so a device that takes more at once gets more. */
  private static final int BATCHES_FOR_A_GPU = 64;

  private static final int DISTANCE = 18;

  private BicycleRows() {}

  static List<Trial> trials(Setting setting) {
    List<Trial> trials = new ArrayList<>();
    for (Memory memory : setting.quick() ? MEMORIES.subList(0, 1) : MEMORIES) {
      Trial trial = new Trial("decode " + memory.code()).warmedFor(3).rounds(3);
      for (Place place : setting.places()) {
        int shots = setting.size(memory.shots() * batches(setting, place));
        trial.add(setting, place, "decode", "decode", memory.code(), shots);
      }
      trials.add(trial);
    }
    Trial bound = new Trial("bound").warmedFor(2).slices(0.3);
    setting.places().forEach(place -> bound.add(setting, place, "bound", "bound", DISTANCE));
    trials.add(bound);
    return trials;
  }

  static void report(String block, Measured measured, Report report) {
    Table decoding =
        new Table(
            "Decoding a shot in ms, best / median. ldpc's BP+OSD-0 ran on another machine, a Zen 4:",
            "Memory",
            PLACE_LABELS,
            "ldpc");
    List<Double> speedUps = new ArrayList<>();
    for (Memory memory : MEMORIES) {
      Measured.Rounds rounds = measured.trial("decode " + memory.code());
      decoding.row(
          memory.code(), everywhere(rounds, "decode"), Numbers.rounded(memory.ldpcMillis()));
      speedUps.add(memory.ldpcMillis() / rounds.get(ONE_THREAD.entry("decode")).median());
    }
    report.add(block, decoding);
    report.atLeast(
        "Decoding, one thread: times as fast as ldpc's BP+OSD-0 (an estimate)", 10, speedUps);

    Measured.Rounds rounds = measured.trial("bound");
    report.add(
        block,
        new Table("From a code's checks to a bound in ms, best / median:", "Code", PLACE_LABELS)
            .row("bb-288, to its distance of 18", everywhere(rounds, "bound")));
    double millis = rounds.get(ONE_THREAD.entry("bound")).median();
    report.atMost("A bound of 18 for bb-288, one thread: ms", 1000, List.of(millis));
  }

  private static int batches(Setting setting, Place place) {
    if (place.isGpu()) {
      return BATCHES_FOR_A_GPU;
    }
    return place == ONE_THREAD ? 1 : requireNonNull(setting.devices().get(place)).processors();
  }
}
