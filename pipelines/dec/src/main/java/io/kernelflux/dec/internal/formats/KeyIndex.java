package io.kernelflux.dec.internal.formats;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/** Numbers keys of a few doubles by first appearance, in a hash table with no boxes. */
final class KeyIndex {
  static final int ABSENT = -1;

  private final int width;
  private final Input input;

  /** So that no file can be made to collide. The numbers do not depend on it. */
  private final long salt = ThreadLocalRandom.current().nextLong();

  private double[] keys = {};
  private int size;

  /** A key's number plus 1, or 0 where there is none. It is at most half full. */
  private int[] table = new int[64];

  KeyIndex(int width, Input input) {
    this.width = width;
    this.input = input;
  }

  int size() {
    return size;
  }

  /** Returns the key's number, or {@link #ABSENT}. */
  int find(double[] key) {
    return table[probe(key, 0)] - 1;
  }

  /** Returns the key's number, which is the former {@link #size} if it is new. */
  int add(double[] key) {
    int slot = probe(key, 0);
    if (table[slot] != 0) {
      return table[slot] - 1;
    }
    keys = Growth.ensure(keys, width * (size + 1), input);
    System.arraycopy(key, 0, keys, width * size, width);
    table[slot] = ++size;
    if (2 * size > table.length) {
      table = new int[Growth.affordable(2L * table.length, Integer.BYTES, input)];
      for (int number = 0; number < size; number++) {
        table[probe(keys, width * number)] = number + 1;
      }
    }
    return size - 1;
  }

  private int probe(double[] key, int from) {
    long hash = salt;
    for (int i = from; i < from + width; i++) {
      hash ^= Double.doubleToRawLongBits(key[i]);
      hash = (hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L;
      hash = (hash ^ (hash >>> 32)) * 0x9E3779B97F4A7C15L;
    }
    int mask = table.length - 1;
    int slot = (int) (hash >>> 32) & mask;
    while (table[slot] != 0
        && !Arrays.equals(
            keys, width * (table[slot] - 1), width * table[slot], key, from, from + width)) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }
}
