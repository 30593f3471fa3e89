package io.kernelflux.internal.pool;

import io.kernelflux.Device;
import io.kernelflux.DeviceLostException;
import io.kernelflux.DeviceMemoryException;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import reactor.core.publisher.Mono;
import reactor.util.context.Context;

/** Why a job failed on a device. */
enum Blame {
  /** The device is lost or closed. */
  DEVICE,
  /** The job needs more memory than this device has for it. */
  SIZE,
  /** The job would fail anywhere. */
  JOB;

  /** A chain of causes can be a cycle. */
  private static final int MAX_CAUSES = 32;

  static Mono<Blame> of(Device device, Throwable error) {
    if (stemsFrom(error, DeviceLostException.class)) {
      return Mono.just(DEVICE);
    }
    if (stemsFrom(error, DeviceMemoryException.class)) {
      return Mono.just(SIZE);
    }
    if (stemsFrom(error, IllegalStateException.class)) {
      return isClosed(device).map(closed -> closed ? DEVICE : JOB);
    }
    return Mono.just(JOB);
  }

  /** Reading a buffer that a loss has marked, for one, fails with the loss as its cause. */
  private static boolean stemsFrom(Throwable error, Class<? extends Throwable> type) {
    return Stream.iterate(error, Objects::nonNull, Throwable::getCause)
        .limit(MAX_CAUSES)
        .anyMatch(type::isInstance);
  }

  /** A section over no buffers waits for nothing, and only a closed device refuses it. */
  private static Mono<Boolean> isClosed(Device device) {
    return device
        .exclusively(List.of(), Mono.just(false))
        .onErrorResume(refusal -> Mono.just(refusal instanceof IllegalStateException))
        .contextWrite(callers -> Context.empty());
  }
}
