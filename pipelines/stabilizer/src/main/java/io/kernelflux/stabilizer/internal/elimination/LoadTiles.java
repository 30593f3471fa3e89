package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.stabilizer.internal.elimination.Layout.CHUNK;
import static io.kernelflux.stabilizer.internal.elimination.Layout.TILE_WORDS;
import static io.kernelflux.stabilizer.internal.elimination.Layout.X;
import static io.kernelflux.stabilizer.internal.elimination.Layout.Z;

import io.kernelflux.GroupFunction.Group;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The twin of {@code load-tiles.kernel}: a group takes a band of rows. */
final class LoadTiles {
  private LoadTiles() {}

  static void run(Group group) {
    Band band = Band.of(group);
    long[] packed = group.array("packed", LONG);
    int[] phases = group.array("phases", INT);
    int[] exponents = group.array("exponents", INT);
    int[] order = group.array("order", INT);
    ColumnShuffle shuffle = shuffleOf(group);
    long[] shuffled =
        new long[shuffle == null ? 0 : 2 * band.words() * Math.min(CHUNK, band.rows())];
    for (int chunk = band.firstChunk(); chunk < band.endChunk(); chunk++) {
      int first = chunk * CHUNK;
      int end = band.endOf(chunk);
      for (int row = first; row < end; row++) {
        exponents[row] = (phases[row] + countY(packed, band.words(), row)) & 3;
        order[row] = row;
      }
      int at = 2 * first * band.words();
      if (shuffle == null) {
        spread(band, packed, at, chunk);
      } else {
        System.arraycopy(packed, at, shuffled, 0, 2 * (end - first) * band.words());
        shuffle.apply(shuffled, 0, end - first);
        spread(band, shuffled, 0, chunk);
      }
    }
    if (group.index() == 0) {
      Arrays.fill(group.array("ranks", INT), 0);
      Arrays.fill(group.array("found", LONG), 0);
      group.array("pivots", INT)[Layout.PANEL_NUMBER] = Layout.NO_PANEL;
      Arrays.fill(exponents, band.rows(), exponents.length, 0);
    }
  }

  /** Each Y is i X Z, so their number is the difference between a phase and an exponent. */
  static int countY(long[] packed, int words, int row) {
    int count = 0;
    for (int x = 2 * row * words, end = x + words; x < end; x++) {
      count += Long.bitCount(packed[x] & packed[x + words]);
    }
    return count;
  }

  static @Nullable ColumnShuffle shuffleOf(Group group) {
    int step = group.scalar("step").intValue();
    return step == 0 ? null : ColumnShuffle.of(group.array("runs", INT), step, Band.of(group));
  }

  private static void spread(Band band, long[] packed, int at, int chunk) {
    for (int tile = 0; tile < band.tiles(); tile++) {
      int used = Math.min(TILE_WORDS, band.words() - tile * TILE_WORDS);
      for (int side = X; side <= Z; side++) {
        int from = at + side * band.words() + tile * TILE_WORDS;
        fill(band, band.side(tile, side), chunk, packed, from, used);
      }
    }
  }

  /** Fills a chunk of a side from so many words of each packed row, of which this is the first. */
  private static void fill(Band band, Side side, int chunk, long[] packed, int first, int used) {
    long present = 0;
    int from = first;
    for (int row = chunk * CHUNK; row < band.endOf(chunk); row++, from += 2 * band.words()) {
      if (used < TILE_WORDS) {
        Lines.clear(side.words(), side.lineAt(row));
        System.arraycopy(packed, from, side.words(), side.lineAt(row), used);
        present |= Lines.isZero(side.words(), side.lineAt(row)) ? 0 : 1L << row;
      } else if (!Lines.isZero(packed, from)) {
        Lines.copy(packed, from, side.words(), side.lineAt(row));
        present |= 1L << row;
      }
    }
    side.setPresent(chunk, present);
  }
}
