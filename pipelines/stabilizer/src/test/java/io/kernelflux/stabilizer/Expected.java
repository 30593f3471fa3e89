package io.kernelflux.stabilizer;

import io.kernelflux.reference.PauliRows;
import io.kernelflux.reference.Reduction;
import io.kernelflux.stabilizer.internal.PackedRows;
import java.util.stream.IntStream;

/** The plain reference's results, in the product's types. */
public final class Expected {
  private Expected() {}

  public static Tableau tableau(PauliRows rows) {
    return Tableau.fromPacked(rows.qubits(), rows.words(), rows.phases());
  }

  public static PauliRows rows(Tableau tableau) {
    return new PauliRows(tableau.qubits(), tableau.toPackedWords(), tableau.phases());
  }

  public static CanonicalForm standardForm(Tableau input, boolean withPhases) {
    return form(input, CanonicalOptions.defaults().withPhases(withPhases));
  }

  public static CanonicalForm form(Tableau input, CanonicalOptions options) {
    Reduction form = reduction(input, options);
    return CanonicalForm.of(
        History.UNKNOWN,
        options,
        new PackedRows(input.qubits(), form.rows().words(), form.rows().phases()),
        form.pivots().stream().mapToInt(pivot -> pivot).toArray());
  }

  public static Reduction reduction(Tableau input, CanonicalOptions options) {
    PauliRows rows = rows(input);
    int[] qubits = options.qubits().orElse(IntStream.range(0, input.qubits()).toArray());
    Reduction form =
        switch (options.form()) {
          case STANDARD -> Reduction.standard(rows);
          case RREF -> Reduction.bottomUp(rows, qubits);
          case GOTTESMAN -> Reduction.gottesman(rows);
          case CLIPPED -> Reduction.clipped(rows);
          case STIM -> Reduction.stim(rows);
        };
    return options.phases() ? form : form.withPhasesOf(rows);
  }
}
