package io.kernelflux.dec.internal.compile;

import static io.kernelflux.dec.internal.compile.Neighbours.shift;

import io.kernelflux.dec.internal.graph.Node;
import io.kernelflux.dec.internal.operators.Space;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Writes the two ways in which a kernel goes through its rows: with an index for each row, or for
 * each of a lattice's {@link Runs}. The periods of a run read no indices, and HotSpot merges most
 * of their bounds checks.
 *
 * @param stores all in one space
 */
record Traversal(
    Tables tables, Target target, Map<Node, Argument.Temporary> temporaries, List<Store> stores) {
  /** A turn of a run's loop takes up to four periods, if they have no more statements than this. */
  private static final int STATEMENTS_IN_A_TURN = 120;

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
    return tables.lattice().flatMap(this::byRuns);
  }

  /**
   * A light kernel waits for memory, which a processor fetches sooner from two distant parts at
   * once. A lighter one also takes two periods from each, which share loads and bounds checks.
   */
  private Optional<Source> byRuns(Lattice lattice) {
    int periods = STATEMENTS_IN_A_TURN / (lattice.period(space()).rows() * byRows().statements());
    int parts = periods >= 2 ? 2 : 1;
    Lattice unrolled = lattice.repeated(periods >= 4 ? 2 : 1);
    return byRuns(new Pattern(unrolled, tables, space(), true), parts)
        .or(() -> byRuns(new Pattern(unrolled, tables, space(), false), parts));
  }

  private Optional<Source> byRuns(Pattern pattern, int parts) {
    Source draft = new Source(target, rows());
    writePeriod(draft, pattern, 0); // This fills the pattern.
    return pattern.lookups().isEmpty() || !SizeLimit.admits(draft)
        ? Optional.empty()
        : tables.runs(pattern, parts).map(runs -> writeRuns(pattern, parts, runs));
  }

  private Source writeRuns(Pattern pattern, int parts, Runs runs) {
    Source source = new Source(target, rows());
    source.indexRuns(runs.indices());
    String table = source.table(runs.table());
    int width = 2 + pattern.spaces();
    source.line("int first = " + parts * width + " * INDEX;");
    for (int part = 0; part < parts; part++) {
      for (int space = 0; space < pattern.spaces(); space++) {
        source.line(
            "int %s = %s[first + %s];"
                .formatted(shift(part, space), table, width * part + 2 + space));
      }
    }
    String limit = source.let("int", table + "[first] - " + pattern.period(0).first());
    source.block(
        "while (" + shift(0, 0) + " < " + limit + ")",
        () -> {
          for (int part = 0; part < parts; part++) {
            writePeriod(source, pattern, part);
            for (int space = 0; space < pattern.spaces(); space++) {
              source.line(shift(part, space) + " += " + pattern.period(space).rows() + ";");
            }
          }
        });
    String eachRun =
        "for (int run = first; run < first + %s; run += %s)".formatted(parts * width, width);
    String eachRow = "for (int i = %s[run]; i < %1$s[run + 1]; i++)".formatted(table);
    source.seldom(
        runs.irregularShare(),
        () -> source.block(eachRun, () -> source.block(eachRow, () -> writeRow(source))));
    return source;
  }

  private void writeRow(Source source) {
    write(source, new Neighbours(source, tables, target), Site.at("i"));
  }

  private void writePeriod(Source source, Pattern pattern, int part) {
    Neighbours neighbours = new Neighbours(source, tables, target, pattern, part);
    Lattice.Period model = pattern.period(0);
    for (int k = 0; k < model.rows(); k++) {
      write(source, neighbours, neighbours.shifted(space(), model.first() + k));
    }
  }

  private void write(Source source, Neighbours neighbours, Site row) {
    KernelWriter writer = new KernelWriter(source, tables, target, temporaries, neighbours);
    stores.forEach(store -> writer.store(store, row));
  }

  private Space space() {
    return stores.get(0).node().space();
  }

  private int rows() {
    return tables.domain().length(space());
  }
}
