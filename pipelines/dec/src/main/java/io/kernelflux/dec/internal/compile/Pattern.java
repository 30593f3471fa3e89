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
import java.util.function.Predicate;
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
    probes.computeIfAbsent(
        new Lookup(relation, row),
        unknown ->
            relation.fixedWidth() > 1
                ? facesProbe(relation, row)
                : rowProbe(relation, row, reader, model));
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
   * Gives the test of whether a period fits, from its shift in space 0. If it does, the test leaves
   * its other shifts. The period must end within the rows.
   */
  Predicate<int[]> matcher() {
    Probe[] all = probes.values().toArray(Probe[]::new);
    return shifts -> {
      Arrays.fill(shifts, 1, shifts.length, UNKNOWN);
      for (Probe probe : all) {
        if (!probe.fits(shifts)) {
          return false;
        }
      }
      return true;
    };
  }

  private IntFunction<SparseRow> reader(Relation relation) {
    Rows rows = relation.rows(tables.domain());
    SparseRow entries = new SparseRow(tables.domain().length(relation.to()));
    return row -> entries.set(rows, row);
  }

  private Probe rowProbe(
      Relation relation, int row, IntFunction<SparseRow> reader, List<Neighbour> model) {
    int from = numberOf(relation.from());
    int to = numberOf(relation.to());
    int[] columns = model.stream().mapToInt(Neighbour::row).toArray();
    int[] signs = model.stream().mapToInt(Neighbour::sign).toArray();
    return shifts -> {
      SparseRow entries = reader.apply(row + shifts[from]);
      boolean fits = entries.size() == columns.length;
      for (int k = 0; fits && k < columns.length; k++) {
        fits =
            agrees(shifts, to, entries.column(k) - columns[k])
                && (signs[k] == 0 || signs[k] == entries.weight(k));
      }
      return fits;
    };
  }

  /** Faces are stored already, and reading them in place is several times as fast. */
  private Probe facesProbe(Relation relation, int row) {
    int from = numberOf(relation.from());
    int to = numberOf(relation.to());
    int width = relation.fixedWidth();
    int[] faces = tables.faces(relation);
    boolean signed = relation.signed();
    byte[] signs = tables.domain().complex().cellSigns();
    return shifts -> {
      int shifted = row + shifts[from];
      boolean fits = !signed || signs[shifted] == signs[row];
      for (int k = 0; fits && k < width; k++) {
        fits = agrees(shifts, to, faces[width * shifted + k] - faces[width * row + k]);
      }
      return fits;
    };
  }

  private static boolean agrees(int[] shifts, int space, int shift) {
    if (shifts[space] == UNKNOWN) {
      shifts[space] = shift;
    }
    return shifts[space] == shift;
  }
}
