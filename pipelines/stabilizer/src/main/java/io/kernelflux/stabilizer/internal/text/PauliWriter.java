package io.kernelflux.stabilizer.internal.text;

import io.kernelflux.ByteProgress;
import io.kernelflux.stabilizer.internal.PackedRows;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/** Writes a tableau as one dense row a line. */
public final class PauliWriter {
  private static final int FLUSH_BYTES = 1 << 16;

  /** More than is ever added between two checks: a newline, a phase and 64 letters. */
  private static final int SLACK_BYTES = 128;

  private final PackedRows tableau;
  private final OutputStream out;
  private final ByteProgress progress;
  private final long totalBytes;
  private final byte[] bytes = new byte[FLUSH_BYTES + SLACK_BYTES];
  private final ByteBuffer words = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  private int length;
  private long written;

  private PauliWriter(PackedRows tableau, OutputStream out, ByteProgress progress) {
    this.tableau = tableau;
    this.out = out;
    this.progress = progress;
    this.totalBytes = textLength(tableau);
  }

  /** Writes every row and flushes the stream. */
  public static void write(PackedRows tableau, OutputStream out, ByteProgress progress)
      throws IOException {
    PauliWriter writer = new PauliWriter(tableau, out, progress);
    for (int row = 0; row < tableau.rows(); row++) {
      writer.writeRow(row);
    }
    writer.emit();
    out.flush();
  }

  private void writeRow(int row) throws IOException {
    int phase = tableau.phases()[row];
    put(phase < 2 ? '+' : '-');
    if (phase % 2 == 1) {
      put('i');
    }
    int half = PackedRows.wordsFor(tableau.qubits());
    for (int word = 0; word < half; word++) {
      if (length >= FLUSH_BYTES) {
        emit();
      }
      int x = 2 * half * row + word;
      putWord(tableau.words()[x], tableau.words()[x + half]);
      length += Math.min(64, tableau.qubits() - 64 * word);
    }
    put('\n');
  }

  /** Spells all 64 letters, since what follows a row overwrites its spare ones. */
  private void putWord(long x, long z) {
    for (int letter = 0; letter < 64; letter += 8) {
      words.putLong(length + letter, EightLetters.spell(x >>> letter, z >>> letter));
    }
  }

  private void put(char ascii) {
    bytes[length++] = (byte) ascii;
  }

  private void emit() throws IOException {
    out.write(bytes, 0, length);
    // System.out swallows its failures, which would pass off a cut-short tableau as whole.
    if (out instanceof PrintStream printer && printer.checkError()) {
      throw new IOException("it is closed or full");
    }
    written += length;
    length = 0;
    progress.update(written, totalBytes);
  }

  private static long textLength(PackedRows tableau) {
    long length = tableau.rows() * (tableau.qubits() + 2L);
    for (int phase : tableau.phases()) {
      length += phase % 2;
    }
    return length;
  }
}
