package io.kernelflux.dec.internal.compile;

import static io.kernelflux.dec.internal.compile.Neighbours.shift;

import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.operators.Space;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;

/**
 * Writes the two ways in which a kernel goes through its rows: with an index for each row, or for
 * each of a lattice's {@link Runs}. The periods of a run read no indices, and HotSpot merges most
 * of their bounds checks.
 *
 * @param stores all in one space
 */
record Traversal(
    Tables tables, Target target, Map<Node, Argument.Temporary> temporaries, List<Store> stores) {
  private static final int STATEMENTS_IN_A_TURN = 120;
  private static final int MOST_PERIODS_IN_A_TURN = 4;

  Source byRows() {
    Source source = new Source(target, rows());
    source.line("int i = INDEX;");
    writeRow(source);
    return source;
  }

  /** Empty where runs would not pay. Neighbouring lanes of other devices need neighbouring rows. */
  Optional<Source> byRuns() {
    if (!target.sequential() || !Lattice.covers(space())) {
      return Optional.empty();
    }
    return tables
        .lattice()
        .map(this::unrolled)
        .flatMap(
            lattice ->
                byRuns(new Pattern(lattice, tables, space(), true))
                    .or(() -> byRuns(new Pattern(lattice, tables, space(), false))));
  }

  /** Periods in one turn of the loop share their loads and their bounds checks. */
  private Lattice unrolled(Lattice lattice) {
    int statements = lattice.period(space()).rows() * byRows().statements();
    return lattice.repeated(
        Math.max(1, Math.min(STATEMENTS_IN_A_TURN / statements, MOST_PERIODS_IN_A_TURN)));
  }

  private Optional<Source> byRuns(Pattern pattern) {
    Source draft = new Source(target, rows());
    writePeriod(draft, pattern);
    return pattern.lookups().isEmpty() || !SizeLimit.admits(draft)
        ? Optional.empty()
        : tables.runs(pattern).map(runs -> writeRun(pattern, runs));
  }

  private Source writeRun(Pattern pattern, Runs runs) {
    Source source = new Source(target, rows());
    source.indexRuns(runs.count());
    int width = pattern.spaces() + 1;
    String table = source.table(runs.table());
    IntFunction<String> entry = k -> "%s[%s * INDEX + %s]".formatted(table, width, k);
    String rest = source.let("int", entry.apply(1));
    String end = source.let("int", entry.apply(width));
    for (int space = 1; space < pattern.spaces(); space++) {
      source.line("int " + shift(space) + " = " + entry.apply(space + 1) + ";");
    }
    Lattice.Period model = pattern.period(0);
    source.block(
        "for (int %s = %s - %s; %1$s < %s - %3$s; %1$s += %s)"
            .formatted(shift(0), entry.apply(0), model.first(), rest, model.rows()),
        () -> {
          writePeriod(source, pattern);
          for (int space = 1; space < pattern.spaces(); space++) {
            source.line(shift(space) + " += " + pattern.period(space).rows() + ";");
          }
        });
    source.seldom(
        runs.irregularShare(),
        () ->
            source.block(
                "for (int i = %s; i < %s; i++)".formatted(rest, end), () -> writeRow(source)));
    return source;
  }

  private void writeRow(Source source) {
    KernelWriter writer = new KernelWriter(source, tables, target, temporaries, null);
    stores.forEach(store -> writer.store(store, Site.at("i")));
  }

  private void writePeriod(Source source, Pattern pattern) {
    KernelWriter writer = new KernelWriter(source, tables, target, temporaries, pattern);
    Lattice.Period model = pattern.period(0);
    for (int k = 0; k < model.rows(); k++) {
      Site row = writer.shifted(space(), model.first() + k);
      stores.forEach(store -> writer.store(store, row));
    }
  }

  private Space space() {
    return stores.get(0).node().space();
  }

  private int rows() {
    return tables.domain().length(space());
  }
}
