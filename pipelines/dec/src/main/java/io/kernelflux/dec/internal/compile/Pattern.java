package io.kernelflux.dec.internal.compile;

import io.kernelflux.dec.internal.operators.Relation;
import io.kernelflux.dec.internal.operators.Rows;
import io.kernelflux.dec.internal.operators.Space;
import io.kernelflux.dec.internal.operators.SparseRow;
import io.kernelflux.dec.internal.operators.Stencil;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/**
 * The neighbours and weights that one kernel reads for the model rows of a {@link Lattice}. It
 * grows while the kernel is written. Other rows fit it if they have the same weights, and if in
 * each space their neighbours lie at one distance from the model's: that space's shift. For one
 * thread.
 */
final class Pattern {
  /**
   * Relative to a row's largest weight. An even grid's weights differ too, since its coordinates
   * are rounded.
   */
  private static final double TOLERANCE = 1e-12;

  private static final int UNKNOWN = Integer.MIN_VALUE;

  /** One row of a relation or of a stencil. */
  record Lookup(Object subject, int row) {}

  /** The sign is 0 if the relation has none. */
  record Neighbour(int row, int sign) {}

  /** Compares a model row with a shifted one. The first to reach a space sets its shift. */
  private interface Probe {
    boolean fits(int[] shifts);
  }

  private final Lattice lattice;
  private final Tables tables;
  private final boolean uniform;
  private final List<Space> spaces = new ArrayList<>();
  private final Map<Relation, IntFunction<SparseRow>> readers = new HashMap<>();
  private final Map<Lookup, Probe> probes = new LinkedHashMap<>();

  /**
   * @param space that of the kernel's rows
   * @param uniform whether it holds weights too, which only evenly spaced vertices share
   */
  Pattern(Lattice lattice, Tables tables, Space space, boolean uniform) {
    this.lattice = lattice;
    this.tables = tables;
    this.uniform = uniform;
    spaces.add(space);
  }

  boolean isUniform() {
    return uniform;
  }

  /** How many spaces it reaches. They are numbered from 0, which is that of the kernel's rows. */
  int spaces() {
    return spaces.size();
  }

  int numberOf(Space space) {
    if (!spaces.contains(space)) {
      spaces.add(space);
    }
    return spaces.indexOf(space);
  }

  Lattice.Period period(int space) {
    return lattice.period(spaces.get(space));
  }

  /** How many rows the kernel has. */
  int rows() {
    return tables.domain().length(spaces.get(0));
  }

  /** They decide, on one mesh, which rows fit. */
  List<Lookup> lookups() {
    return List.copyOf(probes.keySet());
  }

  /** Those of a model row, or of a row that an earlier call has led to. They join the pattern. */
  List<Neighbour> neighbours(Relation relation, int row) {
    IntFunction<SparseRow> reader = readers.computeIfAbsent(relation, this::reader);
    boolean signed = relation.signed();
    SparseRow entries = reader.apply(row);
    List<Neighbour> model =
        IntStream.range(0, entries.size())
            .mapToObj(k -> new Neighbour(entries.column(k), signed ? (int) entries.weight(k) : 0))
            .toList();
    int from = numberOf(relation.from());
    int to = numberOf(relation.to());
    probes.putIfAbsent(
        new Lookup(relation, row),
        shifts -> areShifted(reader.apply(row + shifts[from]), model, shifts, to));
    return model;
  }

  /** Likewise the weights in the slots of a row. */
  double[] weights(Stencil stencil, int row) {
    double[] table = tables.weightsNow(stencil);
    Shape shape = tables.shape(stencil.relation());
    double[] model = new double[shape.width()];
    Arrays.setAll(model, k -> table[shape.slot(row, k, true)]);
    double tolerance = TOLERANCE * Arrays.stream(model).map(Math::abs).max().orElse(0);
    int from = numberOf(stencil.space());
    probes.putIfAbsent(
        new Lookup(stencil, row),
        shifts -> {
          boolean fits = Double.isFinite(tolerance);
          for (int k = 0; fits && k < model.length; k++) {
            fits = Math.abs(table[shape.slot(row + shifts[from], k, true)] - model[k]) <= tolerance;
          }
          return fits;
        });
    return model;
  }

  /**
   * Whether the period that begins at this row fits, and if so with which shifts. It must end
   * within the rows.
   */
  boolean fits(int row, int[] shifts) {

    Arrays.fill(shifts, UNKNOWN);
    shifts[0] = row - period(0).first();
    for (Probe probe : probes.values()) {
      if (!probe.fits(shifts)) {
        return false;
      }
    }
    return true;
  }

  private IntFunction<SparseRow> reader(Relation relation) {
    Rows rows = relation.rows(tables.domain());
    SparseRow entries = new SparseRow(tables.domain().length(relation.to()));
    return row -> entries.set(rows, row);
  }

  private static boolean areShifted(
      SparseRow entries, List<Neighbour> model, int[] shifts, int space) {
    boolean fits = entries.size() == model.size();
    for (int k = 0; fits && k < entries.size(); k++) {
      Neighbour neighbour = model.get(k);
      int shift = entries.column(k) - neighbour.row();
      if (shifts[space] == UNKNOWN) {
        shifts[space] = shift;
      }
      fits =
          shifts[space] == shift
              && (neighbour.sign() == 0 || neighbour.sign() == entries.weight(k));
    }
    return fits;
  }
}
