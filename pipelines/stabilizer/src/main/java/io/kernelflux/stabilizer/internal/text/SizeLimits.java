package io.kernelflux.stabilizer.internal.text;

import io.kernelflux.stabilizer.internal.PackedRows;
import java.util.Locale;

/** The sizes that a tableau may have, checked before anything is allocated. */
public final class SizeLimits {
  public static final int MAX_ROWS = 1 << 24;
  public static final int MAX_QUBITS = 1 << 24;

  /** The longest array that every JVM allows. */
  private static final int MAX_WORDS = Integer.MAX_VALUE - 8;

  private SizeLimits() {}

  /** Returns how many words a tableau of this shape takes, or refuses the shape. */
  public static int checkedWords(int rows, int qubits) {
    if (qubits < 1 || qubits > MAX_QUBITS) {
      throw refusal("A tableau has from 1 to %,d qubits, not %,d.", MAX_QUBITS, qubits);
    }
    if (rows < 1 || rows > MAX_ROWS) {
      throw refusal("A tableau has from 1 to %,d rows, not %,d.", MAX_ROWS, rows);
    }
    long words = 2L * rows * PackedRows.wordsFor(qubits);
    if (words > MAX_WORDS) {
      throw refusal(
          "A tableau must fit one Java array of %,d words, but %,d rows on %,d qubits take %,d.",
          MAX_WORDS, rows, qubits, words);
    }
    return (int) words;
  }

  /** Allocates rows of identity, or refuses a shape that is over the limits or the free heap. */
  public static PackedRows allocate(int rows, int qubits) {
    int words = checkedWords(rows, qubits);
    checkHeap(rows, qubits);
    try {
      return new PackedRows(qubits, new long[words], new int[rows]);
    } catch (OutOfMemoryError freeButNotInOnePiece) {
      throw heapTooSmall(rows, qubits);
    }
  }

  /** Refuses a shape that the free heap cannot hold. */
  static void checkHeap(int rows, int qubits) {
    long bytes = bytes(rows, qubits);
    long needed = bytes + bytes / 4; // Leaves room for working memory and for other threads.
    if (needed > freeHeap() && needed < Runtime.getRuntime().maxMemory()) {
      System.gc(); // Garbage counts as used until it is collected.
    }
    if (needed > freeHeap()) {
      throw heapTooSmall(rows, qubits);
    }
  }

  static long bytes(int rows, int qubits) {
    return rows * (2L * Long.BYTES * PackedRows.wordsFor(qubits) + Integer.BYTES);
  }

  private static long freeHeap() {
    Runtime runtime = Runtime.getRuntime();
    return runtime.maxMemory() - runtime.totalMemory() + runtime.freeMemory();
  }

  private static IllegalArgumentException heapTooSmall(int rows, int qubits) {
    long tableau = bytes(rows, qubits);
    long heap = Runtime.getRuntime().maxMemory();
    return refusal(
        "A tableau must fit the Java heap, but %,d rows on %,d qubits take %,d MiB, and the heap of"
            + " %,d MiB has no room for that. Give Java more, such as -Xmx%dg.",
        rows, qubits, tableau >> 20, heap >> 20, ((2 * Math.max(tableau, heap)) >> 30) + 1);
  }

  private static IllegalArgumentException refusal(String format, Object... sizes) {
    return new IllegalArgumentException(String.format(Locale.ROOT, format, sizes));
  }
}
