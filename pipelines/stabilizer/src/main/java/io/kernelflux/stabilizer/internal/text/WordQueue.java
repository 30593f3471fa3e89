package io.kernelflux.stabilizer.internal.text;

import java.util.ArrayDeque;

/** A queue of longs in small chunks, so that it grows without copying and shrinks as it drains. */
final class WordQueue {
  private static final int CHUNK_WORDS = 4096;

  private final ArrayDeque<long[]> chunks = new ArrayDeque<>();
  private final long[] single = new long[1];
  private int added;
  private int removed;

  void add(long word) {
    single[0] = word;
    add(single, 0, 1);
  }

  void add(long[] words, int offset, int length) {
    for (int done = 0; done < length; ) {
      if (added == 0) {
        chunks.addLast(new long[CHUNK_WORDS]);
      }
      int count = Math.min(length - done, CHUNK_WORDS - added);
      System.arraycopy(words, offset + done, chunks.getLast(), added, count);
      added = (added + count) % CHUNK_WORDS;
      done += count;
    }
  }

  long remove() {
    remove(single, 0, 1);
    return single[0];
  }

  void remove(long[] into, int offset, int length) {
    for (int done = 0; done < length; ) {
      int count = Math.min(length - done, CHUNK_WORDS - removed);
      System.arraycopy(chunks.getFirst(), removed, into, offset + done, count);
      removed = (removed + count) % CHUNK_WORDS;
      done += count;
      if (removed == 0) {
        chunks.removeFirst();
      }
    }
  }
}
