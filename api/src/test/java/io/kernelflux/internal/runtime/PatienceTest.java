package io.kernelflux.internal.runtime;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class PatienceTest {
  @Test
  void itWanesWhileGroupsStayAwayAndReturnsWhenAllCome() {
    Patience patience = new Patience(1024);

    patience.pollEnded(false);
    assertThat(patience.spins()).isEqualTo(512);

    for (int chunk = 0; chunk < 100; chunk++) {
      patience.pollEnded(false);
    }
    assertThat(patience.spins()).isEqualTo(16);

    patience.pollEnded(true);
    assertThat(patience.spins()).isEqualTo(1024);
  }
}
