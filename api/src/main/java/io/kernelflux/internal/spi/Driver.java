package io.kernelflux.internal.spi;

import io.kernelflux.DeviceInfo;
import io.kernelflux.DeviceMemoryException;
import io.kernelflux.ElementType;
import io.kernelflux.KernelCompileException;
import java.util.List;

/**
 * One open device. Methods marked <em>blocking</em> are called on worker threads, several at once,
 * while streams are busy with other memory.
 */
public interface Driver {
  DeviceInfo info();

  /** Called on every thread before its first other call, to make the driver's context current. */
  default void bindThread() {}

  /** A few streams that overlap each other: the same ones on every call. */
  List<Stream> streams();

  /** The largest transfer, in bytes, that a {@link Stream} takes. At least 4,096. */
  long queuedTransferLimit();

  /**
   * Offers a callback to run whenever a fence is reached.
   *
   * @return false if the driver will not call it, so that its fences must be polled
   */
  default boolean signalFencesTo(Runnable callback) {
    return false;
  }

  /**
   * Whether any thread may use its streams, one at a time and without {@link #bindThread}, even
   * from within the fence callback. Such a driver must {@linkplain #signalFencesTo signal fences}.
   */
  default boolean isFreeThreaded() {
    return false;
  }

  /**
   * Whether its running work wants every core of the host. A hint, which any thread may ask for.
   */
  default boolean fillsHost() {
    return info().type() == DeviceInfo.Type.CPU;
  }

  /**
   * Blocking. Allocates memory with undefined contents.
   *
   * @throws DeviceMemoryException if the device has no room
   */
  Memory allocate(ElementType<?> type, long length);

  /**
   * Blocking. Uses memory that another library owns; the result is never freed.
   *
   * @throws IllegalArgumentException if the handle is of another kind, or is known to be too small
   */
  default Memory wrap(ElementType<?> type, long length, Object handle) {
    throw new UnsupportedOperationException("This device cannot wrap foreign memory.");
  }

  /** Whether {@link #wrap} takes a Java array, which kernels then use in place. It never blocks. */
  default boolean readsHostArrays() {
    return false;
  }

  /** Blocking. Copies to the device, in chunks, and returns when every stream can see the data. */
  void write(Memory target, long offset, HostRange source);

  /** Blocking. Copies from memory that no stream is writing, in chunks. */
  void read(Memory source, long offset, HostRange target);

  /**
   * Blocking. Compiles and loads a kernel, so that launching it never waits.
   *
   * @throws KernelCompileException with the compiler's log
   */
  Program compile(KernelCode code);

  /**
   * Makes the running kernels fail soon with a {@link io.kernelflux.DeviceException}, and all that
   * are enqueued behind them. Called on a worker, at most once, when the device is closing and its
   * work will not end. It must not wait for them.
   *
   * @return false if this driver cannot stop a kernel
   */
  default boolean interrupt() {
    return false;
  }

  /** Blocking. Called last, when the streams are idle and all memory and programs are released. */
  void close();
}
