package io.kernelflux.benchmarks.sections;

import static io.kernelflux.benchmarks.sections.Cells.PLACE_LABELS;
import static io.kernelflux.benchmarks.sections.Cells.each;
import static io.kernelflux.benchmarks.sections.Cells.everywhere;
import static io.kernelflux.benchmarks.suite.Place.ALL_THREADS;
import static io.kernelflux.benchmarks.suite.Place.CUDA;
import static io.kernelflux.benchmarks.suite.Place.ONE_THREAD;

import io.kernelflux.benchmarks.report.Report;
import io.kernelflux.benchmarks.report.Table;
import io.kernelflux.benchmarks.results.Measured;
import io.kernelflux.benchmarks.results.Series;
import io.kernelflux.benchmarks.suite.Place;
import io.kernelflux.benchmarks.suite.Runner;
import io.kernelflux.benchmarks.suite.Setting;
import io.kernelflux.benchmarks.suite.Trial;
import java.util.List;
import java.util.function.Function;

/** The other forms, sparse input, small jobs and batches. */
final class StabilizerSection implements Section {
  /** The first is the yardstick, and the next four have a target. */
  private static final List<Operation> OPERATIONS =
      List.of(
          new Operation("STANDARD", "Standard form"),
          new Operation("RREF", "Bottom-up form"),
          new Operation("STIM", "Stim's form"),
          new Operation("GOTTESMAN", "Gottesman form"),
          new Operation("entropy", "Entropy of half of the qubits"),
          new Operation("CLIPPED", "Clipped gauge"),
          new Operation("entropies", "Entropy of every cut"),
          new Operation("check", "Validity"));

  private static final int SURFACE_QUBITS = 71 * 71;

  private record Operation(String name, String label) {}

  @Override
  public String name() {
    return "stabilizer";
  }

  @Override
  public List<Trial> trials(Setting setting) {
    Trial forms = new Trial("forms").warmedFor(1).slices(0.1);
    OPERATIONS.forEach(
        each ->
            forms.add(setting, ONE_THREAD, each.name(), "form", setting.size(4_096), each.name()));
    Trial sparse = new Trial("sparse").warmedFor(0.7);
    // A small tableau has a kernel of its own, which the trials before it do not warm.
    Trial small = new Trial("host to host").warmedFor(3);
    for (Place place : setting.places()) {
      sparse.add(setting, place, "surface", "surface", setting.size(SURFACE_QUBITS));
      sparse.add(setting, place, "dense", "canonicalize", setting.size(SURFACE_QUBITS), "AUTO");
      small.add(setting, place, "small", "host-to-host", setting.size(100));
    }
    small.add("Stim", Runner.STIM, "canonicalize", setting.size(100));
    // On one core the JIT takes turns with the work, and needs about 12 s.
    int states = setting.size(10_000);
    Trial batchWarmUp = Trial.warmUp(11).add("batched", Runner.ONE_CORE, "batch jvm/1", states);
    Trial batch =
        new Trial("batch")
            .warmedFor(1.5)
            .rounds(5)
            .slices(0.25)
            .add("baseline", Runner.ONE_CORE, "column-by-column jvm/1", states)
            .add("batched", Runner.ONE_CORE, "batch jvm/1", states);
    return List.of(forms, sparse, small, batchWarmUp, batch);
  }

  @Override
  public void report(Measured measured, Report report) {
    reportForms(measured.trial("forms"), report);

    Measured.Rounds sparse = measured.trial("sparse");
    Measured.Rounds small = measured.trial("host to host");
    Measured.Rounds batch = measured.trial("batch");
    report.add(
        name(),
        new Table("In ms, best / median:", "Standard form of", PLACE_LABELS, "Stim")
            .row("A surface code of distance 71", everywhere(sparse, "surface"), Series.NONE)
            .row("A dense state of as many qubits, 5,041", everywhere(sparse, "dense"), Series.NONE)
            .row("100 qubits, from host to host", everywhere(small, "small"), small.get("Stim")));
    report.add(
        name(),
        new Table("", "10,000 states of 64 qubits, from host to host, on one core", "ms")
            .row("As a batch", batch.get("batched"))
            .row("Column by column, without a device", batch.get("baseline")));

    report.againstPeer(
        "Canonicalization, 100 qubits, host to host",
        small.get(ONE_THREAD.entry("small")),
        "Stim",
        small.get("Stim"));
    report.atMost(
        "100 qubits from host to host, JVM device: time over Stim's",
        1.5,
        List.of(small.ratio(ALL_THREADS.entry("small"), "Stim")));
    report.atLeast(
        "Surface code of distance 71, one thread: times as fast as a dense state",
        5,
        List.of(sparse.ratio(ONE_THREAD.entry("dense"), ONE_THREAD.entry("surface"))));
    report.atLeast(
        "The same on CUDA", 1, List.of(sparse.ratio(CUDA.entry("dense"), CUDA.entry("surface"))));
    report.atLeast(
        "Batch on one core: times as fast as column by column",
        3,
        List.of(batch.ratio("baseline", "batched")));
  }

  private void reportForms(Measured.Rounds forms, Report report) {
    Function<Operation, Series> series = each -> forms.get(ONE_THREAD.entry(each.name()));
    Function<Operation, Double> overStandard =
        each -> series.apply(each).over(series.apply(OPERATIONS.get(0)));
    Table table =
        new Table(
            "", "4,096 dense qubits, one thread", "ms, best / median", "Over the standard form");
    OPERATIONS.forEach(
        each -> table.row(each.label(), series.apply(each), overStandard.apply(each)));
    report.add(name(), table);
    report.atMost(
        "Bottom-up, Stim's and Gottesman forms, and an entropy: time over the standard form's",
        1.3,
        each(OPERATIONS.subList(1, 5), overStandard));
  }
}
