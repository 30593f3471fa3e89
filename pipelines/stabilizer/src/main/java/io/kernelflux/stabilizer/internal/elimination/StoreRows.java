package io.kernelflux.stabilizer.internal.elimination;

import static io.kernelflux.ElementType.INT;
import static io.kernelflux.ElementType.LONG;
import static io.kernelflux.stabilizer.internal.elimination.Layout.CHUNK;
import static io.kernelflux.stabilizer.internal.elimination.Layout.TILE_WORDS;
import static io.kernelflux.stabilizer.internal.elimination.Layout.X;
import static io.kernelflux.stabilizer.internal.elimination.Layout.Z;

import io.kernelflux.GroupFunction.Group;
import java.util.Arrays;

/** The twin of {@code store-rows.kernel}: a group takes a band of positions. */
final class StoreRows {
  private final Band band;
  private final int[] order;
  private final long[] packed;

  /** For each position of a chunk, its number of Ys. */
  private final int[] ys = new int[CHUNK];

  private StoreRows(Group group) {
    band = Band.of(group);
    order = group.array("order", INT);
    packed = group.array("packed", LONG);
  }

  static void run(Group group) {
    StoreRows store = new StoreRows(group);
    Band band = store.band;
    boolean withPhases = Band.withPhases(group);
    int[] phases = group.array("phases", INT);
    int[] exponents = group.array("exponents", INT);
    ColumnShuffle shuffle = LoadTiles.shuffleOf(group);
    for (int chunk = band.firstChunk(); chunk < band.endChunk(); chunk++) {
      int first = chunk * CHUNK;
      int end = band.endOf(chunk);
      store.gather(first, end);
      if (shuffle != null) {
        shuffle.apply(store.packed, first, end - first);
      }
      for (int place = first; withPhases && place < end; place++) {
        int exponent = Exponents.of(exponents, band.rows(), store.order[place]);
        phases[place] = (exponent - store.ys[place - first]) & 3;
      }
    }
  }

  private void gather(int first, int end) {
    Arrays.fill(packed, 2 * first * band.words(), 2 * end * band.words(), 0);
    Arrays.fill(ys, 0);
    for (int tile = 0; tile < band.tiles(); tile++) {
      gather(tile, band.side(tile, X), band.side(tile, Z), first, end);
    }
  }

  private void gather(int tile, Side x, Side z, int first, int end) {
    int used = Math.min(TILE_WORDS, band.words() - tile * TILE_WORDS);
    for (int place = first; place < end; place++) {
      int row = order[place];
      int to = 2 * place * band.words() + tile * TILE_WORDS;
      boolean hasX = copy(x, row, to, used);
      boolean hasZ = copy(z, row, to + band.words(), used);
      if (hasX && hasZ) {
        ys[place - first] += Lines.overlap(x.words(), x.lineAt(row), z.lineAt(row));
      }
    }
  }

  /** Returns whether the line is present. */
  private boolean copy(Side side, int row, int to, int used) {
    if (!side.has(row)) {
      return false;
    }
    if (used == TILE_WORDS) {
      Lines.copy(side.words(), side.lineAt(row), packed, to);
    } else {
      System.arraycopy(side.words(), side.lineAt(row), packed, to, used);
    }
    return true;
  }
}
