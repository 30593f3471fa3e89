package io.kernelflux.internal.spi;

import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A queue that the device runs in order. Used in the device thread's turn only; no method waits.
 */
public interface Stream {
  /** Enqueues a launch. A {@linkplain KernelCode#phase() phase} gets {@code iteration} last. */
  void launch(Program.Binding binding, int iteration);

  /**
   * Enqueues iterations of a loop's phases as one command. This is {@code ATOMIC_BARRIER} on a
   * device of type JVM; the others compile a kernel for it.
   */
  default void iterate(List<Program.Binding> phases, Memory control, int first, int count) {
    throw new UnsupportedOperationException("This device cannot join phases without compiling.");
  }

  /** Enqueues setting each element to as many of the low bits as it has. */
  void fill(Memory target, long offset, long length, long bits);

  /** Enqueues a copy between ranges of the same type that do not overlap. */
  void copy(Memory source, long sourceOffset, Memory target, long targetOffset, long length);

  /** Enqueues a small copy to the device. The source stays as it is until the next fence. */
  void write(Memory target, long offset, HostRange source);

  /** Enqueues a small copy from the device. The target is filled once the next fence is reached. */
  void read(Memory source, long offset, HostRange target);

  /**
   * Submits all that is enqueued, and marks its end. If this throws, the device counts as failed.
   */
  Fence fence();

  /**
   * Captures the launches that {@code launches} makes on this stream, without running them.
   *
   * @return null, with nothing done, if the driver has no faster way than to launch each again
   */
  default @Nullable Replay capture(Consumer<Stream> launches) {
    return null;
  }

  /** The driver's own object for it, which any thread may enqueue on. */
  default Object handle() {
    throw new UnsupportedOperationException("This device has no native streams.");
  }
}
