package io.kernelflux.tensor.internal.dense;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import io.kernelflux.tensor.ConvergenceException;
import org.junit.jupiter.api.Test;

class LapackTest {
  /** No matrix is known to fail on every build of LAPACK, so this starts from its status. */
  @Test
  void aBlockThatDoesNotConvergeIsNotBlamedOnTheInput() {
    BlockException failure = catchThrowableOfType(BlockException.class, () -> Lapack.check(1));

    assertThat(failure.about("The block in sector \"2\""))
        .isInstanceOf(ConvergenceException.class)
        .hasMessage("The block in sector \"2\" did not converge in LAPACK.");
  }
}
