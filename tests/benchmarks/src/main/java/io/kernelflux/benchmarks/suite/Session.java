package io.kernelflux.benchmarks.suite;

import static java.util.Objects.requireNonNull;

import io.kernelflux.benchmarks.results.Machine;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.results.Series;
import io.kernelflux.benchmarks.workloads.Worker;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** Runs the trials of one section. Each worker starts when first needed, and stays to the end. */
public final class Session {
  /** An entry whose calls have taken this long sits out the remaining rounds. */
  private static final double MOST_MILLIS_PER_ENTRY = 5_000;

  private final Map<Runner, Supplier<Worker>> available;
  private final boolean quick;
  private final Consumer<String> progress;
  private final Map<Runner, Worker> workers = new EnumMap<>(Runner.class);
  private final Map<String, String> failures = new LinkedHashMap<>();

  /** Entries for runners that are not available are left out. */
  public Session(
      Map<Runner, Supplier<Worker>> available, boolean quick, Consumer<String> progress) {
    this.available = available;
    this.quick = quick;
    this.progress = progress;
  }

  /** A workload that fails is recorded as such, and the others go on. */
  public Measured run(List<Trial> trials, Machine machine) {
    Map<String, Map<String, Series>> results = new LinkedHashMap<>();
    try {
      for (Trial trial : trials) {
        long began = System.nanoTime();
        Map<String, Series> series = run(trial);
        if (!series.isEmpty()) {
          results.put(trial.name, series);
        }
        workers.values().forEach(Worker::clear);
        progress.accept("%s: %.1f s".formatted(trial.name, (System.nanoTime() - began) / 1e9));
      }
    } finally {
      workers.values().forEach(Worker::close);
    }
    return new Measured(
        LocalDate.now(ZoneOffset.UTC).toString(), machine, quick, failures, results);
  }

  private Map<String, Series> run(Trial trial) {
    if (!available.keySet().containsAll(trial.needed)) {
      return Map.of();
    }
    List<Turns> all =
        trial.entries.entrySet().stream()
            .filter(entry -> available.containsKey(entry.getValue().runner()))
            .map(entry -> new Turns(trial, entry.getKey(), entry.getValue()))
            .toList();
    all.forEach(Turns::warmUp);
    for (int round = 0; round < (quick ? Math.min(trial.rounds, 1) : trial.rounds); round++) {
      all.forEach(Turns::take);
    }
    Map<String, Series> series = new LinkedHashMap<>();
    for (Turns turns : all) {
      if (!turns.failed && !turns.rounds.isEmpty()) {
        series.put(turns.name, Series.of(turns.rounds, turns.facts));
      }
    }
    return series;
  }

  /** One entry's part in a trial. */
  private final class Turns {
    private final Trial trial;
    private final String name;
    private final Trial.Entry entry;
    private final List<List<Double>> rounds = new ArrayList<>();
    private Map<String, Long> facts = Map.of();
    private double spentMillis;
    private boolean failed;

    Turns(Trial trial, String name, Trial.Entry entry) {
      this.trial = trial;
      this.name = name;
      this.entry = entry;
    }

    void warmUp() {
      if (!quick && trial.warmUpSeconds > 0 && entry.runner().needsWarmUp()) {
        ask(trial.warmUpSeconds, unused -> {});
      }
    }

    void take() {
      if (!failed && spentMillis < MOST_MILLIS_PER_ENTRY) {
        ask(quick ? 0 : trial.sliceSeconds, this::keep);
      }
    }

    private void keep(Worker.Slice slice) {
      rounds.add(slice.millis());
      facts = slice.facts();
      spentMillis += slice.millis().stream().mapToDouble(Double::doubleValue).sum();
    }

    private void ask(double seconds, Consumer<Worker.Slice> answer) {
      try {
        Worker worker =
            workers.computeIfAbsent(
                entry.runner(), runner -> requireNonNull(available.get(runner)).get());
        answer.accept(worker.time(entry.request(), seconds));
      } catch (RuntimeException failure) {
        failed = true;
        failures.put(trial.name + ", " + name, String.valueOf(failure.getMessage()));
        progress.accept("FAILED " + entry.request() + ": " + failure.getMessage());
      }
    }
  }
}
