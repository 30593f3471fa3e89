package io.kernelflux.stabilizer.internal;

import static io.kernelflux.stabilizer.internal.StabilizerAnswers.BATCH_QUBITS;
import static io.kernelflux.stabilizer.internal.StabilizerAnswers.QUBITS;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.reference.PauliRows;
import io.kernelflux.reference.Reduction;
import io.kernelflux.stabilizer.Tableau;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

class StabilizerAnswersTest {
  @Test
  void theChecksumsAreThoseOfThePlainDefinitions() {
    assertThat(
            new long[] {
              checksumOf(Reduction::standard, QUBITS),
              checksumOf(Reduction::clipped, QUBITS),
              checksumOf(Reduction::standard, BATCH_QUBITS)
            })
        .containsExactly(
            StabilizerAnswers.STANDARD_FORM,
            StabilizerAnswers.CLIPPED_FORM,
            StabilizerAnswers.BATCH_FORM);
  }

  private static long checksumOf(Function<PauliRows, Reduction> form, int qubits) {
    Tableau state = StabilizerAnswers.state(qubits);
    PauliRows rows =
        form.apply(new PauliRows(qubits, state.toPackedWords(), state.phases())).rows();
    return StabilizerAnswers.checksum(Tableau.fromPacked(qubits, rows.words(), rows.phases()));
  }
}
