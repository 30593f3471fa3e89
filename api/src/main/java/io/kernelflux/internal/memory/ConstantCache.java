package io.kernelflux.internal.memory;

import static java.util.Objects.requireNonNull;

import io.kernelflux.DeviceMemoryException;
import io.kernelflux.internal.kernel.ConstantDefinition;
import io.kernelflux.internal.meter.Meters;
import io.kernelflux.internal.spi.Driver;
import io.kernelflux.internal.spi.HostRange;
import io.kernelflux.internal.spi.Memory;
import io.kernelflux.internal.threads.Futures;
import io.kernelflux.internal.threads.Workers;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A device's copies of constant arrays. Each is uploaded once, however many jobs ask at a time.
 *
 * <p>A job pins its copies from its admission to its end, and the budget charges for them only that
 * long. So an idle copy is free memory to the budget, as the pool is, and never makes a job wait or
 * fail: it is evicted when its room is needed.
 */
final class ConstantCache {
  /** A tiny copy costs the driver far more than its bytes. */
  private static final int MAX_COPIES = 1 << 14;

  private final Driver driver;
  private final long limit;
  private final MemoryPool pool;
  private final Reclaimer reclaimer;
  private final Meters meters;
  private final Consumer<Object> onFreed;

  /** By each constant's key, least recently used first. */
  private final Map<Object, Copy> copies = new LinkedHashMap<>(16, 0.75f, true);

  private final AtomicLong bytes = new AtomicLong();

  ConstantCache(
      Driver driver,
      long limit,
      MemoryPool pool,
      Reclaimer reclaimer,
      Meters meters,
      Consumer<Object> onFreed) {
    this.driver = driver;
    this.limit = limit;
    this.pool = pool;
    this.reclaimer = reclaimer;
    this.meters = meters;
    this.onFreed = onFreed;
  }

  long bytes() {
    return bytes.get();
  }

  /** Finds or makes a copy of each, which stays until it is {@linkplain #unpin unpinned}. */
  List<Copy> pin(Collection<ConstantDefinition<?>> constants) {
    List<Copy> pinned = new ArrayList<>(constants.size());
    for (ConstantDefinition<?> constant : constants) {
      Copy copy = copies.get(constant.key());
      (copy == null ? meters.constantCacheMisses : meters.constantCacheHits).incrementAndGet();
      if (copy == null) {
        copy = new Copy(constant);
        copies.put(copy.key, copy);
        bytes.addAndGet(copy.size);
      }
      copy.pin(constant);
      pinned.add(copy);
    }
    trimTo(limit);
    return pinned;
  }

  /**
   * Uploads those that are new, and ends when all of these pinned copies can be read.
   *
   * @param withRoom runs a blocking allocation on a worker, once there is room for it
   */
  CompletableFuture<Void> upload(
      List<Copy> pinned, Function<Runnable, CompletableFuture<Void>> withRoom) {
    List<CompletableFuture<Void>> pending = new ArrayList<>(0);
    for (Copy copy : pinned) {
      if (!copy.isReady()) {
        if (copy.upload == null || copy.upload.isCompletedExceptionally()) {
          copy.upload =
              withRoom.apply(copy::send).thenRun(() -> meters.bytesUploaded.addAndGet(copy.size));
        }
        pending.add(copy.upload);
      }
    }
    return Futures.all(pending);
  }

  /** The memory of a constant that a running job has pinned. */
  Memory memoryOf(ConstantDefinition<?> constant) {
    return requireNonNull(requireNonNull(copies.get(constant.key())).memory);
  }

  /** The job's uploads must have ended, and the device must have finished with it. */
  void unpin(List<Copy> pinned) {
    pinned.forEach(Copy::unpin);
    trimTo(limit);
  }

  /** Evicts idle copies until at most so many bytes are kept, or all of them for less than 0. */
  void trimTo(long most) {
    if (!exceeds(most)) {
      return;
    }
    Iterator<Copy> oldest = copies.values().iterator();
    while (oldest.hasNext() && exceeds(most)) {
      Copy copy = oldest.next();
      if (copy.pins == 0) {
        oldest.remove();
        release(copy);
      }
    }
  }

  private boolean exceeds(long most) {
    return bytes() > most || copies.size() > MAX_COPIES;
  }

  private void remove(Copy copy) {
    if (copies.remove(copy.key, copy)) {
      release(copy);
    }
  }

  private void release(Copy copy) {
    bytes.addAndGet(-copy.size);
    onFreed.accept(copy.key);
    copy.endWatch.run();
    // Never pooled: on a driver that reads host arrays, it is an array of the user's.
    if (copy.memory != null && !driver.readsHostArrays()) {
      pool.giveBack(List.of(copy.memory));
    }
  }

  /** One constant on the device. While it is not pinned, it keeps no host array reachable. */
  final class Copy {
    private final Object key;

    /** Whether the device reads the array that the host keeps anyway, so that it costs nothing. */
    private final boolean inPlace;

    private final long size;
    private final Runnable endWatch;
    private int pins;
    private @Nullable ConstantDefinition<?> pinnedConstant;
    private @Nullable CompletableFuture<Void> upload;

    /** A worker sets it during the upload. */
    private @Nullable Memory memory;

    private Copy(ConstantDefinition<?> constant) {
      key = constant.key();
      inPlace = constant.isStored() && driver.readsHostArrays();
      size = inPlace ? 0 : constant.bytes();
      endWatch = reclaimer.watch(constant, () -> remove(this));
    }

    private void pin(ConstantDefinition<?> constant) {
      pinnedConstant = constant;
      if (pins++ == 0 && inPlace) {
        send();
      }
    }

    private void unpin() {
      if (--pins == 0) {
        pinnedConstant = null;
        if (inPlace) {
          memory = null;
        } else if (!isReady()) {
          remove(this);
        }
      }
    }

    private boolean isReady() {
      return inPlace || (upload != null && upload.isDone() && !upload.isCompletedExceptionally());
    }

    /** Blocking, unless it is read in place. */
    private void send() {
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
}
