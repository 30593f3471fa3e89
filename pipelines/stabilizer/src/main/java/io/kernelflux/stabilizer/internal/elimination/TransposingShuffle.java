package io.kernelflux.stabilizer.internal.elimination;

import io.kernelflux.stabilizer.internal.BitSquare;
import java.util.stream.IntStream;

/**
 * Reorders the qubits of up to 64 packed rows at once. Transposed, a column is one word, so any
 * order costs the same. Words whose qubits all stay are not touched.
 */
final class TransposingShuffle implements ColumnShuffle {
  private final int words;
  private final int[] sources;
  private final int[] movedWords;
  private final long[] columns;
  private final long[] block = new long[Long.SIZE];

  /** New qubit q is old qubit {@code sources[q]}, for every bit of every word. */
  TransposingShuffle(int[] sources) {
    this.sources = sources;
    words = sources.length / Long.SIZE;
    movedWords = IntStream.range(0, words).filter(this::moves).toArray();
    columns = new long[sources.length];
  }

  @Override
  public void apply(long[] packed, int firstRow, int rows) {
    for (int side = 0; side < 2; side++) {
      int at = (2 * firstRow + side) * words;
      for (int word : movedWords) {
        for (int row = 0; row < Long.SIZE; row++) {
          block[row] = row < rows ? packed[at + 2 * row * words + word] : 0;
        }
        BitSquare.transpose(block);
        System.arraycopy(block, 0, columns, word * Long.SIZE, Long.SIZE);
      }
      for (int word : movedWords) {
        for (int bit = 0; bit < Long.SIZE; bit++) {
          block[bit] = columns[sources[word * Long.SIZE + bit]];
        }
        BitSquare.transpose(block);
        for (int row = 0; row < rows; row++) {
          packed[at + 2 * row * words + word] = block[row];
        }
      }
    }
  }

  private boolean moves(int word) {
    int first = word * Long.SIZE;
    return IntStream.range(first, first + Long.SIZE).anyMatch(qubit -> sources[qubit] != qubit);
  }
}
