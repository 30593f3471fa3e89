package io.kernelflux.stabilizer.internal.text;

import io.kernelflux.ByteProgress;
import io.kernelflux.stabilizer.internal.PackedRows;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** Writes a tableau as one dense row a line. */
public final class PauliWriter {
  private static final byte[][] SIGNS = {{'+'}, {'+', 'i'}, {'-'}, {'-', 'i'}};

  private PauliWriter() {}

  public static void write(PackedRows tableau, OutputStream out, ByteProgress progress)
      throws IOException {
    Output text = new Output(out, textLength(tableau), progress);
    int half = PackedRows.wordsFor(tableau.qubits());
    for (int row = 0; row < tableau.rows(); row++) {
      text.room().put(SIGNS[tableau.phases()[row]]);
      for (int word = 0; word < half; word++) {
        int x = 2 * half * row + word;
        int letters = Math.min(64, tableau.qubits() - 64 * word);
        putLetters(tableau.words()[x], tableau.words()[x + half], letters, text.room());
      }
      text.room().put((byte) '\n');
    }
    text.drain();
  }

  /** Spells all 64 letters, since what follows a row overwrites its spare ones. */
  private static void putLetters(long x, long z, int letters, ByteBuffer text) {
    int start = text.position();
    for (int letter = 0; letter < 64; letter += 8) {
      text.putLong(start + letter, EightLetters.spell(x >>> letter, z >>> letter));
    }
    text.position(start + letters);
  }

  private static long textLength(PackedRows tableau) {
    long length = tableau.rows() * (tableau.qubits() + 2L);
    for (int phase : tableau.phases()) {
      length += phase % 2;
    }
    return length;
  }
}
