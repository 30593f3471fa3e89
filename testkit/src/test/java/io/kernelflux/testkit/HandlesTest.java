package io.kernelflux.testkit;

import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import org.junit.jupiter.api.Test;

class HandlesTest {
  @Test
  void everyKindOfMisuseIsNamed() {
    Handles handles = new Handles();
    handles.issue("a");
    Handles.Handle handle = handles.issue("b");
    handle.use();
    handle.release();
    handle.use();
    handle.release();

    assertThatExceptionOfType(AssertionError.class)
        .isThrownBy(handles::assertAllReturned)
        .withMessage(
            "The driver was misused: b was used after its release; b was released twice;"
                + " a was never released.");
  }
}
