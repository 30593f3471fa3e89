package io.kernelflux.internal.runtime;

import java.lang.ref.Cleaner;
import reactor.util.Loggers;

/** The last line against leaks: frees a buffer that was collected without being closed. */
final class Forgotten {
  static final Cleaner CLEANER = Cleaner.create();

  private Forgotten() {}

  static void watch(Buffer<?> buffer) {
    Engine engine = buffer.engine;
    Allocation allocation = buffer.allocation;
    CLEANER.register(buffer, () -> reclaim(engine, allocation));
  }

  private static void reclaim(Engine engine, Allocation allocation) {
    // No job is using it, since a job keeps its buffers reachable.
    if (!allocation.closing && allocation.memory != null) {
      Loggers.getLogger(Forgotten.class)
          .warn(
              "A {} on device \"{}\" was never closed. Close it, or allocate it in Device.using.",
              allocation,
              engine.info.id());
      engine.thread.offer(
          () -> Futures.whenEnded(engine.close(allocation, Nesting.NONE), never -> {}));
    }
  }
}
