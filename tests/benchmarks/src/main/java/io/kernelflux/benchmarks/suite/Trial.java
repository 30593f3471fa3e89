package io.kernelflux.benchmarks.suite;

import static java.util.stream.Collectors.joining;

import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;

/** Workloads that take turns, a short slice each in every round, so that drift hits all alike. */
public final class Trial {
  final String name;
  final Map<String, Entry> entries = new LinkedHashMap<>();
  final Set<Runner> needed = EnumSet.noneOf(Runner.class);
  int rounds = 7;
  double sliceSeconds = 0.06;
  double warmUpSeconds = 0.25;

  record Entry(Runner runner, String request, boolean onGpu) {}

  public Trial(String name) {
    this.name = name;
  }

  /** A trial that is only run, for so long for each entry. */
  public static Trial warmUp(double seconds) {
    return new Trial("warm-up").rounds(0).warmedFor(seconds);
  }

  /** For workloads that are only prepared, for their facts, or that are too long to repeat. */
  public Trial once() {
    return rounds(1).slices(0).warmedFor(0);
  }

  public Trial rounds(int count) {
    rounds = count;
    return this;
  }

  /** A slice has at least one call. */
  public Trial slices(double seconds) {
    sliceSeconds = seconds;
    return this;
  }

  /** How long each entry that runs in Java is called before the first round. */
  public Trial warmedFor(double seconds) {
    warmUpSeconds = seconds;
    return this;
  }

  /** Leaves the trial out on a machine without this runner, whose earlier work it uses. */
  public Trial needing(Runner runner) {
    needed.add(runner);
    return this;
  }

  public Trial add(String entry, Runner runner, Object... request) {
    entries.put(entry, new Entry(runner, words(request), false));
    return this;
  }

  /** Adds a workload on a device, under the name {@code place.entry(entry)}. */
  public Trial add(Setting setting, Place place, Object entry, String workload, Object... args) {
    String request = words(workload, setting.id(place), words(args)).strip();
    entries.put(place.entry(entry), new Entry(Runner.JAVA, request, place.isGpu()));
    return this;
  }

  /** Keeps the entries that run on a GPU, or all the others. */
  public Trial only(boolean onGpus) {
    entries.values().removeIf(entry -> entry.onGpu() != onGpus);
    return this;
  }

  private static String words(Object... parts) {
    return Stream.of(parts).map(String::valueOf).collect(joining(" "));
  }
}
