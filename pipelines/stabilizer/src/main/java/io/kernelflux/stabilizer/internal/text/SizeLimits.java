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
    if (rows < 1 || rows > MAX_ROWS) {
      throw refusal("A tableau has from 1 to %,d rows, not %,d.", MAX_ROWS, rows);
    }
    if (qubits < 1 || qubits > MAX_QUBITS) {
      throw refusal("A tableau has from 1 to %,d qubits, not %,d.", MAX_QUBITS, qubits);
    }
    long words = 2L * rows * PackedRows.wordsFor(qubits);
    if (words > MAX_WORDS) {
      throw refusal(
          "A tableau must fit one Java array of %,d words, but %,d rows on %,d qubits take %,d.",
          MAX_WORDS, rows, qubits, words);
    }
    return (int) words;
  }

  private static IllegalArgumentException refusal(String format, Object... sizes) {
    return new IllegalArgumentException(String.format(Locale.ROOT, format, sizes));
  }
}
