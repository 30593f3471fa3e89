package io.kernelflux.cli.common;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;

class BlockingTest {
  @Test
  void aComputationThatFillsTheHeapEndsTheWait() {
    OutOfMemoryError full = new OutOfMemoryError();

    assertThatThrownBy(
            () ->
                Blocking.awaitCall(
                    () -> {
                      throw full;
                    }))
        .isSameAs(full);
  }
}
