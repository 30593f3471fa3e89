package io.kernelflux.stabilizer.internal.elimination;

import java.util.concurrent.atomic.AtomicIntegerArray;

/**
 * Room for the Four Russians' tables of all compute threads, in one constant array. Two things make
 * that worth a static, and each is worth about 1.7 times in the inner loop:
 *
 * <ul>
 *   <li>The compiler knows the array's length, and so drops the bounds check of every lookup.
 *   <li>G1 gives so large an array its own region and never moves it, so each entry can lie on one
 *       cache line. Other collectors only lose that.
 * </ul>
 */
final class Tables {
  /** A table has room for the 256 combinations of eight pivots. */
  private static final int TABLE_WORDS = 256 * Layout.TILE_WORDS;

  /** A slot is one thread's eight tables: about two for each core, in a 32nd of the heap. */
  static final int SLOTS =
      (int)
          Long.highestOneBit(
              Math.min(
                  Math.min(4L * Runtime.getRuntime().availableProcessors() - 1, 256),
                  Math.max(
                      2, Runtime.getRuntime().maxMemory() / 32 / (8 * TABLE_WORDS * Long.BYTES))));

  /** From a slot's table to its next. The spare room keeps them out of each other's cache sets. */
  static final int STRIDE = (SLOTS + 1) * TABLE_WORDS + TABLE_WORDS / 8;

  /** The words that one step of a lookup spans: 1, unless 16 bits could not reach every slot. */
  static final int LOOKUP_UNIT = Math.max(1, (SLOTS * TABLE_WORDS) >> 16);

  static final int FIRST = Layout.JVM_ALIGNMENT;

  /** The compiler must see that any 16 bits are in bounds. */
  private static final int NEEDED_WORDS = 8 * STRIDE + (LOOKUP_UNIT << 16);

  /** G1's regions are up to a 1,024th of the heap, and up to 32 MiB. Half of one is enough. */
  private static final long HALF_REGION_BYTES =
      Math.min(Runtime.getRuntime().maxMemory() / 2048, 16 << 20);

  static final long[] WORDS =
      new long[FIRST + Math.max(NEEDED_WORDS, (int) HALF_REGION_BYTES / Long.BYTES)];

  private static final AtomicIntegerArray TAKEN = new AtomicIntegerArray(SLOTS);

  private Tables() {}

  /** Takes a slot, this one if it is free. Waits only if threads far outnumber the cores. */
  @SuppressWarnings("ThreadPriorityCheck") // A holder may need this very core.
  static int take(int preferred) {
    for (int slot = preferred; ; slot = (slot + 1) % SLOTS) {
      if (TAKEN.compareAndSet(slot, 0, 1)) {
        return slot;
      }
      if ((slot + 1) % SLOTS == preferred) {
        Thread.yield();
      }
    }
  }

  static void giveBack(int slot) {
    TAKEN.set(slot, 0);
  }

  /**
   * Where a slot's first table begins. The mask changes no slot, but shows the compiler its range.
   */
  static int start(int slot) {
    return FIRST + (slot & (SLOTS - 1)) * TABLE_WORDS;
  }

  /**
   * Two lookups, from the first and third of these bytes. A lookup says where an entry of a table
   * is from where slot 0 has that table, so the inner loop has nothing to add.
   */
  static int lookupPair(int slot, int bytes) {
    return ((bytes & 0xff00ff) + slot * 0x1000100) * (Layout.TILE_WORDS / LOOKUP_UNIT);
  }
}
