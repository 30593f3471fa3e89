package io.kernelflux.internal.runtime;

import static java.util.Objects.requireNonNull;

import io.kernelflux.DeviceMemoryException;
import io.kernelflux.internal.kernel.ConstantDefinition;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.Memory;
import java.lang.ref.Cleaner.Cleanable;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** One entry of the {@link ConstantCache}. While idle, it keeps nothing of the host's reachable. */
final class ConstantCopy {
  final Object key;

  /** What it takes of the device's memory. */
  final long bytes;

  private final Engine engine;
  private final boolean inPlace;
  private final Cleanable watch;

  private int pins;
  private @Nullable ConstantDefinition<?> pinnedConstant;
  private @Nullable Memory memory;
  private @Nullable CompletableFuture<Void> upload;

  /**
   * Makes an entry with no memory yet.
   *
   * @param onOrphaned runs on the device thread once the constant is collected or the copy freed
   */
  ConstantCopy(Engine engine, ConstantDefinition<?> constant, Consumer<ConstantCopy> onOrphaned) {
    this.key = constant.key();
    this.engine = engine;
    this.inPlace = isReadInPlace(constant, engine.driver);
    this.bytes = inPlace ? 0 : constant.bytes();
    this.watch =
        Forgotten.CLEANER.register(
            constant, () -> engine.thread.offer(() -> onOrphaned.accept(this)));
  }

  /** Whether the device reads the array that the host keeps anyway, so that it costs nothing. */
  static boolean isReadInPlace(ConstantDefinition<?> constant, Driver driver) {
    return constant.isStored() && driver.readsHostArrays();
  }

  void pin(ConstantDefinition<?> constant) {
    if (pins++ == 0) {
      pinnedConstant = constant;
      if (inPlace) {
        memory = wrap(constant);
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

  boolean isReady() {
    return memory != null;
  }

  Memory memory() {
    return requireNonNull(memory);
  }

  /** Joins the upload under way, or begins one. It must be pinned until that has ended. */
  CompletableFuture<Void> upload() {
    if (upload == null || upload.isCompletedExceptionally()) {
      ConstantDefinition<?> constant = requireNonNull(pinnedConstant);
      upload =
          engine
              .allocator
              .withRoom(() -> send(constant))
              .thenAccept(
                  sent -> {
                    memory = sent;
                    engine.meters.bytesUploaded.addAndGet(bytes);
                  });
    }
    return upload;
  }

  /** Gives the memory to the driver, not to the pool: it may be an array of the user's. */
  void free() {
    watch.clean();
    if (memory != null && !engine.driver.readsHostArrays()) {
      engine.allocator.freeLater(List.of(memory));
    }
    memory = null;
  }

  /** Blocking. */
  private Memory send(ConstantDefinition<?> constant) {
    Driver driver = engine.driver;
    if (driver.readsHostArrays()) {
      return wrap(constant);
    }
    // Drivers refuse empty allocations, and a kernel still needs an argument.
    Memory target = driver.allocate(constant.type(), Math.max(constant.length(), 1));
    try {
      HostRange source = new HostRange(constant.type(), valuesOf(constant), 0, constant.length());
      if (source.length() > 0) {
        driver.write(target, 0, source);
      }
      return target;
    } catch (Throwable failure) {
      Workers.releaseQuietly(target, Memory::free);
      throw failure;
    }
  }

  private Memory wrap(ConstantDefinition<?> constant) {
    return engine.driver.wrap(constant.type(), constant.length(), valuesOf(constant));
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
