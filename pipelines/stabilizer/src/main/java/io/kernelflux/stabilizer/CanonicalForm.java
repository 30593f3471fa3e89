package io.kernelflux.stabilizer;

import io.kernelflux.stabilizer.internal.PackedRows;

/** A tableau in a canonical form, and the pivots that led to it. */
public record CanonicalForm(Tableau tableau, Pivots pivots) {
  /** Takes over reduced rows and their pivots' columns, as {@link Pivots} does. */
  static CanonicalForm of(Form form, PackedRows rows, int[] columns) {
    PackedRows kept = form == Form.STIM ? rows.first(columns.length) : rows;
    return new CanonicalForm(
        new Tableau(kept), new Pivots(form, rows.rows(), rows.qubits(), columns));
  }
}
