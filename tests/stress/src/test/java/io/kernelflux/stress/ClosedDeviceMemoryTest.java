package io.kernelflux.stress;

import static io.kernelflux.stress.Await.result;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import reactor.core.Disposable;

class ClosedDeviceMemoryTest extends OnTestDevice {
  @Test
  void closingTheDeviceEndsTheReservationsOfOpenScopes() {
    Disposable open =
        holding(body -> device.using(MOST, scope -> allocateBytes(scope, 1024).then(body)));

    result(device.close());

    assertThat(device.memory().used()).isZero();
    open.dispose();
  }
}
