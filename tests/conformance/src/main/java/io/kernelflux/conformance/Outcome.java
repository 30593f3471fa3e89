package io.kernelflux.conformance;

import io.kernelflux.stabilizer.CanonicalForm;
import io.kernelflux.stabilizer.Pivots;
import io.kernelflux.stabilizer.Tableau;
import java.util.Arrays;
import java.util.List;

/** A canonical form in terms that the reference can give too. */
record Outcome(Tableau tableau, int xRank, List<Integer> pivotQubits) {
  static Outcome of(CanonicalForm form) {
    return of(form.tableau(), form.pivots());
  }

  static Outcome of(Tableau tableau, Pivots pivots) {
    return new Outcome(tableau, pivots.xRank(), Arrays.stream(pivots.qubits()).boxed().toList());
  }
}
