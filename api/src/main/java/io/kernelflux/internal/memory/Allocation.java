package io.kernelflux.internal.memory;

import io.kernelflux.ElementType;
import io.kernelflux.internal.spi.Memory;
import org.jspecify.annotations.Nullable;

/** An array that needs, has or had memory of the device. */
public final class Allocation {
  final ElementType<?> type;
  final long length;

  /** Whether it ends with its job. */
  final boolean isScratch;

  /** Another library's memory, if it wraps some. */
  final @Nullable Object foreignHandle;

  @Nullable Object spareArray;
  @Nullable Memory memory;

  /** Takes its bytes off the books. Set when they are put on, before the driver has answered. */
  Runnable refund = () -> {};

  public Allocation(
      ElementType<?> type, long length, boolean isScratch, @Nullable Object foreignHandle) {
    this.isScratch = isScratch;
    this.type = type;
    this.length = length;
    this.foreignHandle = foreignHandle;
  }

  public long length() {
    return length;
  }

  /** Null until it is supplied, and once it is freed. */
  public @Nullable Memory memory() {
    return memory;
  }

  /**
   * Offers an array of its type and length that nobody else has. On the JVM device that array can
   * be the memory, so a large upload takes the heap once and not twice.
   */
  public void offer(Object array) {
    spareArray = array;
  }

  /** What it takes of the device's budget. */
  long bytes() {
    return foreignHandle == null ? length * type.bytes() : 0;
  }

  @Override
  public String toString() {
    return "buffer of " + length + " " + type + (length == 1 ? "" : "s");
  }
}
