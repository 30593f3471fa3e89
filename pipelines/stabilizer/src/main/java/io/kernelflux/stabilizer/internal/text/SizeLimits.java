package io.kernelflux.stabilizer.internal.text;

import io.kernelflux.files.internal.Place;
import io.kernelflux.internal.host.Heap;
import io.kernelflux.stabilizer.internal.PackedRows;
import java.util.Locale;

/** The sizes that a tableau may have, checked before anything is allocated. */
public final class SizeLimits {
  public static final int MAX_ROWS = 1 << 24;
  public static final int MAX_QUBITS = 1 << 24;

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
    if (words > Heap.MAX_ARRAY_LENGTH) {
      throw refusal(
          "A tableau must fit one Java array of %,d words, but %,d rows on %,d qubits take %,d.",
          Heap.MAX_ARRAY_LENGTH, rows, qubits, words);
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

  /** Allocates rows of identity, or refuses their shape at the place in a file that gave it. */
  public static PackedRows allocate(Place place, int rows, int qubits) {
    place.checkLimit("the tableau", bytes(rows, qubits));
    try {
      return allocate(rows, qubits);
    } catch (IllegalArgumentException refusal) {
      throw place.error("this shape cannot be read. " + refusal.getMessage());
    }
  }

  /** A tableau of no rows, or the refusal of a width at which one row would be refused. */
  public static PackedRows allocateNone(Place place, int qubits) {
    return allocate(place, 1, qubits).first(0);
  }

  /** Refuses now what {@link #allocate} would refuse later. */
  public static void checkRoom(int rows, int qubits) {
    checkedWords(rows, qubits);
    checkHeap(rows, qubits);
  }

  /** Refuses a shape that the free heap cannot hold. */
  static void checkHeap(int rows, int qubits) {
    if (!Heap.hasRoomFor(bytes(rows, qubits))) {
      throw heapTooSmall(rows, qubits);
    }
  }

  static long bytes(int rows, int qubits) {
    return rows * (2L * Long.BYTES * PackedRows.wordsFor(qubits) + Integer.BYTES);
  }

  private static IllegalArgumentException heapTooSmall(int rows, int qubits) {
    return refusal(
        "A tableau must fit the Java heap, but %,d rows on %,d qubits take %s",
        rows, qubits, Heap.lackOfRoomFor(bytes(rows, qubits)));
  }

  private static IllegalArgumentException refusal(String format, Object... sizes) {
    return new IllegalArgumentException(String.format(Locale.ROOT, format, sizes));
  }
}
