package io.kernelflux.conformance;

import io.kernelflux.reference.PauliRows;
import io.kernelflux.reference.StandardForm;
import io.kernelflux.reference.Texture;
import io.kernelflux.stabilizer.CanonicalForm;
import io.kernelflux.stabilizer.Ranks;
import io.kernelflux.stabilizer.Tableau;

/** The plain reference, in the product's types. */
final class Reference {
  private Reference() {}

  static Tableau generate(Texture texture, int rows, int qubits) {
    return tableau(texture.generate(rows, qubits, 31L * rows + qubits));
  }

  static CanonicalForm standardForm(Tableau input, boolean withPhases) {
    PauliRows rows = new PauliRows(input.qubits(), input.toPackedWords(), input.phases());
    StandardForm form = StandardForm.of(rows, withPhases);
    return new CanonicalForm(tableau(form.rows()), new Ranks(form.xRank(), form.rank()));
  }

  private static Tableau tableau(PauliRows rows) {
    return Tableau.fromPacked(rows.qubits(), rows.words(), rows.phases());
  }
}
