package io.kernelflux.internal.compiler.jvm;

import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * Room for kernels' lookup tables, in one constant array with a slot for each running thread. That
 * makes a lookup of 512 bits about 1.6 times as fast as in an array of the thread's own:
 *
 * <ul>
 *   <li>The JIT knows the array's length, and so drops the check of an index whose range it sees.
 *   <li>G1 gives so large an array its own region and never moves it, so each entry can lie on one
 *       cache line. Other collectors only lose that.
 * </ul>
 */
public final class Slab {
  /** Where a slot's words begin, since a region's first element is 16 bytes into a cache line. */
  static final int FIRST = 6;

  static final int SLOT_WORDS = 1 << 14;

  /** A power of two: about two for each core, in a 32nd of the heap. */
  static final int SLOTS =
      (int)
          Long.highestOneBit(
              Math.min(
                  Math.min(4L * Runtime.getRuntime().availableProcessors() - 1, 256),
                  Math.max(2, Runtime.getRuntime().maxMemory() / 32 / (SLOT_WORDS * Long.BYTES))));

  /** G1's regions are up to a 1,024th of the heap, and from 1 to 32 MiB. Half of one is enough. */
  private static final long HALF_REGION_BYTES =
      Math.max(1 << 19, Math.min(Runtime.getRuntime().maxMemory() / 2048, 16 << 20));

  @SuppressWarnings("MutablePublicArray") // Rendered kernels, in other loaders, work in it.
  public static final long[] WORDS =
      new long[FIRST + Math.max(SLOTS * SLOT_WORDS, (int) HALF_REGION_BYTES / Long.BYTES)];

  /** From one slot's flag to the next, so that each has a cache line. */
  private static final int FLAG_STRIDE = 16;

  private static final AtomicIntegerArray TAKEN = new AtomicIntegerArray(SLOTS * FLAG_STRIDE);

  private Slab() {}

  /** Takes a slot, this thread's usual one if it is free. Waits if threads far outnumber cores. */
  @SuppressWarnings("ThreadPriorityCheck") // A holder may need this very core.
  public static int take(int thread) {
    while (true) {
      for (int tried = 0; tried < SLOTS; tried++) {
        int slot = (thread + tried) % SLOTS;
        if (TAKEN.compareAndSet(slot * FLAG_STRIDE, 0, 1)) {
          return slot;
        }
      }
      Thread.yield();
    }
  }

  public static void giveBack(int slot) {
    TAKEN.set(slot * FLAG_STRIDE, 0);
  }
}
