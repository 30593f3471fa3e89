package io.kernelflux.internal.memory;

import static java.util.Objects.requireNonNull;

import io.kernelflux.DeviceMemoryException;
import io.kernelflux.internal.kernel.ConstantDefinition;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.threads.Workers;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/**
 * A constant array on a device. While it is not pinned, it keeps nothing of the host's reachable.
 */
final class ConstantCopy {
  final Object key;

  /** What it takes of the device's memory. */
  final long bytes;

  /** Set by a worker during the upload, so read only once it {@linkplain #isReady is ready}. */
  @Nullable Memory memory;

  @Nullable CompletableFuture<Void> upload;
  Runnable endWatch = () -> {};

  private final Driver driver;
  private final boolean inPlace;
  private int pins;
  private @Nullable ConstantDefinition<?> pinnedConstant;

  ConstantCopy(Driver driver, ConstantDefinition<?> constant) {
    this.driver = driver;
    this.key = constant.key();
    this.inPlace = isReadInPlace(constant, driver);
    this.bytes = inPlace ? 0 : constant.bytes();
  }

  /** Whether the device reads the array that the host keeps anyway, so that it costs nothing. */
  static boolean isReadInPlace(ConstantDefinition<?> constant, Driver driver) {
    return constant.isStored() && driver.readsHostArrays();
  }

  void pin(ConstantDefinition<?> constant) {
    if (pins++ == 0) {
      pinnedConstant = constant;
      if (inPlace) {
        send();
      }
    }
  }

  void unpin() {
    if (--pins == 0) {
      pinnedConstant = null;
      if (inPlace) {
        memory = null;
      }
    }
  }

  boolean isPinned() {
    return pins > 0;
  }

  /** Whether a job that has pinned it can read it. */
  boolean isReady() {
    return inPlace || (upload != null && upload.isDone() && !upload.isCompletedExceptionally());
  }

  /** Gives a pinned copy its memory. Blocking, unless it is read in place. */
  void send() {
    ConstantDefinition<?> constant = requireNonNull(pinnedConstant);
    if (driver.readsHostArrays()) {
      memory = driver.wrap(constant.type(), constant.length(), valuesOf(constant));
      return;
    }
    // Drivers refuse empty allocations, and a kernel still needs an argument.
    Memory target = driver.allocate(constant.type(), Math.max(constant.length(), 1));
    try {
      HostRange source = new HostRange(constant.type(), valuesOf(constant), 0, constant.length());
      if (source.length() > 0) {
        driver.write(target, 0, source);
      }
      memory = target;
    } catch (Throwable failure) {
      Workers.releaseQuietly(target, Memory::free);
      throw failure;
    }
  }

  private static Object valuesOf(ConstantDefinition<?> constant) {
    try {
      return constant.values();
    } catch (OutOfMemoryError e) {
      throw new DeviceMemoryException(
          "The Java heap has no room to compute " + constant + ". Raise its limit with -Xmx.", e);
    }
  }
}
