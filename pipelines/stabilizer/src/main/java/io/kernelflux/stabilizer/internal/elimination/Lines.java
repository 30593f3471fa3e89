package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.stabilizer.internal.elimination.Layout.TILE_WORDS;

/** Operations on a tile's eight words of one row, which are too few for the JDK's to pay. */
final class Lines {
  private Lines() {}

  static boolean isZero(long[] words, int at) {
    long any = 0;
    for (int word = 0; word < TILE_WORDS; word++) {
      any |= words[at + word];
    }
    return any == 0;
  }

  static void clear(long[] words, int at) {
    for (int word = 0; word < TILE_WORDS; word++) {
      words[at + word] = 0;
    }
  }

  static void copy(long[] source, int from, long[] target, int to) {
    for (int word = 0; word < TILE_WORDS; word++) {
      target[to + word] = source[from + word];
    }
  }

  /** How many bits two lines share. */
  static int overlap(long[] words, int at, int otherAt) {
    int count = 0;
    for (int word = 0; word < TILE_WORDS; word++) {
      count += Long.bitCount(words[at + word] & words[otherAt + word]);
    }
    return count;
  }
}
