package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.stabilizer.internal.elimination.Layout.TILE_WORDS;
import static io.kernelflux.stabilizer.internal.elimination.Layout.X;
import static io.kernelflux.stabilizer.internal.elimination.Layout.Z;

import java.util.Arrays;

/** The 64 columns of one iteration: the twin of {@code panelWord} in {@code layout.kernel}. */
final class Panel {
  private static final long HALF = 0xffffffffL;

  private final boolean paired;
  private final Side low;
  private final Side high;
  private final int word;
  private final int shift;

  Panel(Band band, int number) {
    int tile = band.wordOf(number) / TILE_WORDS;
    paired = band.sweep().isPaired();
    low = band.side(tile, paired ? X : number / band.words());
    high = paired ? band.side(tile, Z) : low;
    word = band.wordOf(number) % TILE_WORDS;
    shift = number % 2 * Integer.SIZE;
  }

  /** Copies a chunk's words, unless all are absent. Returns the rows whose word is not zero. */
  long copyWords(int chunk, long[] target, int at) {
    long present = low.present(chunk) | high.present(chunk);
    if (present == 0) {
      return 0;
    }
    int first = chunk * Layout.CHUNK;
    long nonZero = 0;
    if (present == -1L && !paired) {
      long[] words = low.words();
      int from = low.lineAt(first) + word;
      for (int row = 0; row < Layout.CHUNK; row++) {
        long bits = words[from + row * TILE_WORDS];
        target[at + first + row] = bits;
        nonZero |= (bits | -bits) >>> 63 << row;
      }
      return nonZero;
    }
    Arrays.fill(target, at + first, at + Math.min(first + Layout.CHUNK, low.rows()), 0);
    for (long left = present; left != 0; left &= left - 1) {
      int row = first + Long.numberOfTrailingZeros(left);
      long bits = wordOf(row);
      target[at + row] = bits;
      nonZero |= left & -left & (bits | -bits) >> 63;
    }
    return nonZero;
  }

  long wordOf(int row) {
    long bits = low.word(row, word);
    return paired ? (bits >>> shift & HALF) | high.word(row, word) >>> shift << Integer.SIZE : bits;
  }
}
