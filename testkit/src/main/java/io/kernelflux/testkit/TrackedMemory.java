package io.kernelflux.testkit;

import io.kernelflux.internal.spi.Memory;
import io.kernelflux.testkit.Handles.Handle;

/** The JVM driver's memory, with its entry in the account. */
record TrackedMemory(Memory real, Handle entry, Controls controls) implements Memory {
  /** The real memory, for work that begins now. */
  static Memory use(Memory memory) {
    TrackedMemory tracked = (TrackedMemory) memory;
    tracked.entry.use();
    return tracked.real;
  }

  @Override
  public Object handle() {
    return use(this).handle();
  }

  @Override
  public void free() {
    entry.release();
    real.free();
    controls.requireDevice();
  }
}
