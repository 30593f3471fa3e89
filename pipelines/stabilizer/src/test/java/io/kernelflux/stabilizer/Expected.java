package io.kernelflux.stabilizer;

import io.kernelflux.reference.PauliRows;
import io.kernelflux.reference.StandardForm;

/** The plain reference's results, in the product's types. */
public final class Expected {
  private Expected() {}

  public static Tableau tableau(PauliRows rows) {
    return Tableau.fromPacked(rows.qubits(), rows.words(), rows.phases());
  }

  public static CanonicalForm standardForm(Tableau input, boolean withPhases) {
    PauliRows rows = new PauliRows(input.qubits(), input.toPackedWords(), input.phases());
    StandardForm form = StandardForm.of(rows, withPhases);
    return new CanonicalForm(tableau(form.rows()), new Ranks(form.xRank(), form.rank()));
  }
}
