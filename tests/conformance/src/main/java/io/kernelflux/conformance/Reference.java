package io.kernelflux.conformance;

import io.kernelflux.Device;
import io.kernelflux.reference.PauliRows;
import io.kernelflux.reference.Reduction;
import io.kernelflux.reference.Texture;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Form;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import java.util.stream.IntStream;
import reactor.core.publisher.Mono;

/** The plain reference, in the product's types. */
final class Reference {
  private Reference() {}

  static Tableau generate(Texture texture, int rows, int qubits) {
    return tableau(texture.generate(rows, qubits, 31L * rows + qubits));
  }

  static Outcome standardForm(Tableau input) {
    return form(input, CanonicalOptions.defaults());
  }

  /** As a device's tableau has it, so with the identity rows of Stim's form. */
  static Outcome form(Tableau input, CanonicalOptions options) {
    PauliRows rows = new PauliRows(input.qubits(), input.toPackedWords(), input.phases());
    int[] qubits = options.qubits().orElse(IntStream.range(0, input.qubits()).toArray());
    Reduction form =
        switch (options.form()) {
          case STANDARD -> Reduction.standard(rows);
          case RREF -> Reduction.bottomUp(rows, qubits);
          case GOTTESMAN -> Reduction.gottesman(rows);
          case CLIPPED -> Reduction.clipped(rows);
          case STIM -> Reduction.stim(rows);
        };
    return new Outcome(
        tableau((options.phases() ? form : form.withPhasesOf(rows)).rows()),
        form.xRank(),
        form.pivots().stream().map(pivot -> pivot / 2).toList());
  }

  /** Whether the form would leave out a row that is not plus the identity, and so is refused. */
  static boolean isRefused(Tableau input, CanonicalOptions options) {
    if (options.form() != Form.STIM || !options.phases()) {
      return false;
    }
    Outcome form = form(input, options);
    return IntStream.range(form.pivotQubits().size(), input.rows())
        .anyMatch(row -> form.tableau().phase(row) != 0);
  }

  /** What a device makes of the same. */
  static Mono<Outcome> onDevice(Device device, Tableau input, CanonicalOptions options) {
    return Stabilizers.on(device)
        .using(
            input,
            tableau ->
                tableau
                    .canonicalize(options)
                    .flatMap(pivots -> tableau.download().map(rows -> Outcome.of(rows, pivots))));
  }

  private static Tableau tableau(PauliRows rows) {
    return Tableau.fromPacked(rows.qubits(), rows.words(), rows.phases());
  }
}
