package io.kernelflux.stress;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.stress.Await.result;
import static io.kernelflux.stress.Await.until;
import static io.kernelflux.stress.Kernels.add;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.DeviceBuffer;
import io.kernelflux.Recording;
import java.lang.ref.WeakReference;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;
import reactor.test.util.TestLogger;
import reactor.util.Loggers;

class ForgottenBufferTest extends OnTestDevice {
  @Test
  void aForgottenBufferIsReportedAndFreedAndOthersAreNot() {
    long before = device.memory().used();
    TestLogger log = new TestLogger();
    Loggers.useCustomLoggers(name -> log);
    try {
      result(device.allocate(INT, 123).flatMap(this::replayTwice));

      until(
          () -> {
            System.gc();
            return device.memory().used() == before;
          });
    } finally {
      Loggers.resetLoggerFactory();
    }

    assertThat(log.getErrContent())
        .containsOnlyOnce("123 ints on device \"test\" was never closed");
    assertThat(result(value(x))).isEqualTo(1);
  }

  @Test
  void aBufferThatOnlyItsClosingRefersToIsNotForgotten() {
    DeviceBuffer<int[]> buffer = result(device.allocate(INT, 123));
    WeakReference<DeviceBuffer<int[]>> handle = new WeakReference<>(buffer);
    Mono<Void> closing = buffer.close();
    buffer = null;

    System.gc();

    assertThat(handle.get()).isNotNull();
    StepVerifier.create(closing).verifyComplete();
  }

  /** The device remembers recordings, which must not keep their buffers reachable. */
  private Mono<Void> replayTwice(DeviceBuffer<int[]> buffer) {
    return device.replay(Recording.of(add(buffer, 1))).repeat(1).then();
  }
}
