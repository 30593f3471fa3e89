package io.kernelflux.stabilizer;

import io.kernelflux.stabilizer.internal.PackedRows;
import java.util.stream.IntStream;

/** A tableau in a canonical form, and the pivots that led to it. */
public record CanonicalForm(Tableau tableau, Pivots pivots) {
  /**
   * Makes the form of a {@link DeviceTableau} that was canonicalized with these options and then
   * downloaded. For {@link Form#STIM}, that leaves out the identity rows.
   *
   * @throws IllegalArgumentException if such a row has another phase than +
   */
  public static CanonicalForm of(Tableau reduced, Pivots pivots, CanonicalOptions options) {
    if (options.form() != Form.STIM) {
      return new CanonicalForm(reduced, pivots);
    }
    if (options.phases()
        && IntStream.range(pivots.rank(), reduced.rows())
            .anyMatch(row -> reduced.phase(row) != 0)) {
      throw new IllegalArgumentException(
          "A product of rows is the identity with another phase than +, so this is not a stabilizer"
              + " state, and Stim's form would hide that. A check of the tableau names the rows.");
    }
    return new CanonicalForm(reduced.firstRows(pivots.rank()), pivots);
  }

  /** Takes over an input's reduced rows and their pivots' columns, as {@link Pivots} does. */
  static CanonicalForm of(History input, CanonicalOptions options, PackedRows rows, int[] columns) {
    Tableau reduced = new Tableau(rows, options.phases() ? input : input.doubted());
    return of(reduced, new Pivots(options.form(), rows.rows(), rows.qubits(), columns), options);
  }
}
