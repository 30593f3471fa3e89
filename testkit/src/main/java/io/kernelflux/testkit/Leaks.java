package io.kernelflux.testkit;

import io.kernelflux.Device;
import io.kernelflux.MemoryUsage;
import java.time.Duration;
import java.util.concurrent.RejectedExecutionException;
import reactor.core.publisher.Mono;

/** Checks that a device, of any kind, has all of its memory back. */
public final class Leaks {
  static final Duration PATIENCE = Duration.ofSeconds(20);

  private Leaks() {}

  /** Like {@link #assertNone(Device, Duration)}, with 20 seconds of patience. */
  public static void assertNone(Device device) {
    assertNone(device, PATIENCE);
  }

  /**
   * Blocks until no memory is in use. A cancel returns before the device has drained, so closings
   * may still be under way when a test ends.
   *
   * @throws AssertionError if memory is still in use after {@code patience}
   */
  public static void assertNone(Device device, Duration patience) {
    long start = System.nanoTime();
    long used;
    do {
      used = usedAfterQueuedTasks(device);
    } while (used != 0 && System.nanoTime() - start < patience.toNanos());
    if (used != 0) {
      throw new AssertionError(
          "Device \"%s\" has %d bytes in use: a buffer was not closed, or a job never ended."
              .formatted(device.info().id(), used));
    }
  }

  /** Asks on the device thread, and so after it has seen every earlier subscription and cancel. */
  private static long usedAfterQueuedTasks(Device device) {
    Mono<MemoryUsage> usage = Mono.fromSupplier(device::memory);
    Mono<MemoryUsage> inTurn =
        device.scheduler().isDisposed()
            ? usage
            : usage
                .subscribeOn(device.scheduler())
                .onErrorResume(RejectedExecutionException.class, closed -> usage);
    return inTurn.blockOptional(PATIENCE).orElseThrow().used();
  }
}
