package io.kernelflux.qec.internal;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.internal.check.KnownAnswers;
import org.junit.jupiter.api.Test;
import reactor.test.StepVerifier;

class QecAnswersTest {
  @Test
  void theJvmDeviceGivesTheKnownAnswers() {
    Device device = Devices.jvm();
    for (KnownAnswers.Test test : new QecAnswers().testsFor(device.info())) {
      StepVerifier.create(test.run().apply(device).then()).verifyComplete();
    }
    device.close().block();
  }
}
