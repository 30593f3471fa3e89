package io.kernelflux.stabilizer.internal.random;

import static io.kernelflux.stabilizer.internal.random.Scrambler.COLUMN_WORDS;

import io.kernelflux.stabilizer.internal.BitSquare;
import io.kernelflux.stabilizer.internal.PackedRows;
import java.util.Arrays;

/** Scrambles the all-zero state, a cache-sized block of rows at a time. */
public final class RandomStates {
  private static final int BLOCK_ROWS = 64 * COLUMN_WORDS;

  private final PackedRows state;
  private final int qubits;
  private final long[] block;
  private final long[] tile = new long[64];

  private RandomStates(PackedRows state) {
    this.state = state;
    this.qubits = state.qubits();
    this.block = new long[2 * qubits * COLUMN_WORDS];
  }

  /** Overwrites a square tableau with the pure state that belongs to a seed. */
  public static void fill(PackedRows state, long seed) {
    SplitMix64 random = new SplitMix64(seed);
    new RandomStates(state).fillLetters(new Scrambler(state.qubits(), random));
    // Independent commuting rows are a state under any signs, so the circuit need not track them.
    Arrays.setAll(state.phases(), row -> 2 * random.nextInt(2));
  }

  private void fillLetters(Scrambler scrambler) {
    for (int firstRow = 0; firstRow < qubits; firstRow += BLOCK_ROWS) {
      int rows = Math.min(BLOCK_ROWS, qubits - firstRow);
      Arrays.fill(block, 0);
      for (int row = 0; row < rows; row++) {
        block[Scrambler.initialZColumn(firstRow + row) * COLUMN_WORDS + row / 64] = 1L << row;
      }
      scrambler.apply(block);
      for (int row = 0; row < rows; row += 64) {
        storeRows(firstRow + row, scrambler.xColumns(), 0);
        storeRows(firstRow + row, scrambler.zColumns(), PackedRows.wordsFor(qubits));
      }
    }
  }

  /** Moves the x or z half of up to 64 rows from the block's columns to the state's rows. */
  private void storeRows(int firstRow, int[] columns, int offsetInRow) {
    int half = PackedRows.wordsFor(qubits);
    int rows = Math.min(64, qubits - firstRow);
    int wordInColumn = firstRow % BLOCK_ROWS / 64;
    for (int word = 0; word < half; word++) {
      for (int bit = 0; bit < 64; bit++) {
        int qubit = 64 * word + bit;
        tile[bit] = qubit < qubits ? block[columns[qubit] * COLUMN_WORDS + wordInColumn] : 0;
      }
      BitSquare.transpose(tile);
      for (int row = 0; row < rows; row++) {
        state.words()[2 * half * (firstRow + row) + offsetInRow + word] = tile[row];
      }
    }
  }
}
