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
  /** A table of the 256 combinations of eight pivots. A slot has room for eight. */
  static final int BYTE_TABLE_WORDS = 256 * Layout.TILE_WORDS;

  private static final int SLOT_WORDS = 8 * BYTE_TABLE_WORDS;
  static final int FIRST = Layout.JVM_ALIGNMENT;

  /** About two for each core, within a 32nd of the heap. */
  private static final int SLOTS =
      (int)
          Long.highestOneBit(
              Math.min(
                  4L * Runtime.getRuntime().availableProcessors() - 1,
                  Math.max(2, Runtime.getRuntime().maxMemory() / 32 / (SLOT_WORDS * Long.BYTES))));

  /** Changes no {@link #lookup}, but shows the compiler its range. */
  static final int LOOKUP_MASK = lookup(SLOTS - 1, 255);

  /** G1's regions are up to a 1,024th of the heap, and up to 32 MiB. Half of one is enough. */
  private static final long HALF_REGION_BYTES =
      Math.min(Runtime.getRuntime().maxMemory() / 2048, 16 << 20);

  static final long[] WORDS =
      new long[FIRST + Math.max(SLOTS * SLOT_WORDS, (int) HALF_REGION_BYTES / Long.BYTES)];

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

  static int start(int slot) {
    return FIRST + slot * SLOT_WORDS;
  }

  /** Where an entry of a table of eight bits is, from where slot 0 has that table. */
  static int lookup(int slot, int combination) {
    return slot * SLOT_WORDS + combination * Layout.TILE_WORDS;
  }

  /** The lowest bit of each group of 2 or 4 bits in which the mask has any. */
  static long tablesUsed(int bits, long mask) {
    long pairs = mask | mask >>> 1;
    return bits == 2 ? pairs & 0x5555555555555555L : (pairs | pairs >>> 2) & 0x1111111111111111L;
  }

  /** Which entry a mask wants from this table, among tables of so many bits. */
  static int combination(long mask, int bits, int table) {
    return (int) (mask >>> (table * bits)) & ((1 << bits) - 1);
  }
}
