package io.kernelflux.internal.job;

import io.kernelflux.DeviceException;
import io.kernelflux.internal.lease.Resource;
import io.kernelflux.internal.lease.Section;
import io.kernelflux.internal.memory.Allocation;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.threads.Futures;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The state behind a {@link Buffer}. It never refers to the buffer, which can so be collected. */
final class BufferState extends Resource {
  final Allocation allocation;

  /** The scope that frees it, or null for a job's scratch. */
  final @Nullable Scope owner;

  final AtomicLong version = new AtomicLong();

  /** Comes before each step that writes to it. */
  final Step countWrite =
      submission -> {
        version.incrementAndGet();
        return Futures.DONE;
      };

  /** The fault that may have torn the contents. */
  @Nullable Throwable mark;

  /** Ends the watch for the buffer's being dropped. */
  Runnable endWatch = () -> {};

  BufferState(Allocation allocation, @Nullable Scope owner, @Nullable Section bornIn) {
    super(bornIn);
    this.allocation = allocation;
    this.owner = owner;
  }

  Memory requireMemory() {
    Memory memory = allocation.memory();
    if (memory == null) {
      throw closedError();
    }
    return memory;
  }

  /** The error for reading it, if it is marked. */
  @Nullable DeviceException tornError() {
    return mark == null
        ? null
        : new DeviceException(
            "The " + this + " cannot be read, as a fault may have torn it: " + mark.getMessage(),
            mark);
  }

  @Override
  public String toString() {
    return allocation.toString();
  }
}
