package io.kernelflux.stabilizer.internal.elimination;

import static java.util.Map.entry;

import java.util.Map;

/**
 * The elimination's buffers.
 *
 * <ul>
 *   <li>{@code tiles}: the tableau in column tiles of 512 qubits. A tile is the x side of all rows
 *       and then the z side, with one cache line for each row. Rows never move: {@code order} names
 *       the row at each position. After the last tile comes what the JVM device knows of each
 *       {@link Side}.
 *   <li>{@code exponents}: a row means i^e X^x Z^z, so that (pivot)(row) adds the exponents and
 *       twice the parity of z(pivot) &amp; x(row).
 *   <li>{@code pivots} and {@code pivotBits}: what is known of this panel's pivots, by the offsets
 *       below.
 *   <li>{@code pivotTiles}: the pivot rows as they stand when chosen, laid out as tiles of {@link
 *       #pivotRows} rows. After the last tile comes a mask for each side that covers the pivots
 *       with a bit there.
 *   <li>{@code masks}: for each row, the pivots that multiply it. See {@link Masks} for the JVM's.
 *   <li>{@code found}: for each panel, the bits of its word that have a pivot.
 * </ul>
 */
final class Layout {
  /** The columns of one iteration, and so its most pivots. */
  static final int PANEL = Long.SIZE;

  static final int TILE_WORDS = 8;

  /** The rows that one word has a bit for. */
  static final int CHUNK = Long.SIZE;

  /** Unused words before the first tile, which put a large Java array's rows on cache lines. */
  static final int JVM_ALIGNMENT = 6;

  static final int X = 0;
  static final int Z = 1;

  // ranks
  static final int RANK = 0;
  static final int PANELS_DONE = 1;
  static final int RANKS_LENGTH = 2;

  // pivots
  static final int PIVOT_ROW = 0;
  static final int PIVOT_COLUMN = PANEL;

  /** Its row's exponent, plus the sign of moving the earlier pivots' z past that row's x. */
  static final int PIVOT_EXPONENT = 2 * PANEL;

  /** Two ints for pivot k, whose bit j, for j below k, is the parity of z(k) &amp; x(j). */
  static final int GRAM = 3 * PANEL;

  static final int PIVOT_COUNT = 5 * PANEL;

  /** The last panel searched, which only the JVM device needs, for its {@link Backlog}. */
  static final int PANEL_NUMBER = PIVOT_COUNT + 1;

  static final int NO_PANEL = -1;

  /** A bit for each layer of that backlog that has pivots, so that the others cost nothing. */
  static final int FILLED_LAYERS = PANEL_NUMBER + 1;

  static final int PIVOTS_LENGTH = FILLED_LAYERS + 1;

  // pivotBits
  /** Its word of the panel when it was chosen. */
  static final int PIVOT_WORD = 0;

  /** The earlier pivots that were multiplied into it. */
  static final int PIVOT_EARLIER = PANEL;

  /** The same product, in terms of those pivots' untouched rows. */
  static final int PIVOT_RECIPE = 2 * PANEL;

  static final int PIVOT_BITS_LENGTH = 3 * PANEL;

  static final Map<String, Integer> KERNEL_CONSTANTS =
      Map.ofEntries(
          entry("PANEL", PANEL),
          entry("TILE_WORDS", TILE_WORDS),
          entry("RANK", RANK),
          entry("DISTINCT_SIDES", Sweep.DISTINCT_SIDES.code()),
          entry("PAIRS", Sweep.PAIRS.code()),
          entry("PAIRS_UPWARD", Sweep.PAIRS_UPWARD.code()),
          entry("CLIP", Sweep.CLIP.code()),
          entry("CLIP_IN_PLACE", Sweep.CLIP_IN_PLACE.code()),
          entry("PANELS_DONE", PANELS_DONE),
          entry("PIVOT_ROW", PIVOT_ROW),
          entry("PIVOT_COLUMN", PIVOT_COLUMN),
          entry("PIVOT_EXPONENT", PIVOT_EXPONENT),
          entry("GRAM", GRAM),
          entry("PIVOT_COUNT", PIVOT_COUNT),
          entry("PANEL_NUMBER", PANEL_NUMBER),
          entry("NO_PANEL", NO_PANEL),
          entry("PIVOT_WORD", PIVOT_WORD),
          entry("PIVOT_EARLIER", PIVOT_EARLIER),
          entry("PIVOT_RECIPE", PIVOT_RECIPE));

  private Layout() {}

  static int tilesFor(int words) {
    return (words + TILE_WORDS - 1) / TILE_WORDS;
  }

  /** The most pivots that a panel can have. */
  static int pivotRows(int rows) {
    return Math.min(rows, PANEL);
  }

  static int chunksFor(int rows) {
    return (rows + CHUNK - 1) / CHUNK;
  }

  static long join(int low, int high) {
    return (long) high << Integer.SIZE | Integer.toUnsignedLong(low);
  }

  static long tilesLength(int rows, int tiles) {
    return JVM_ALIGNMENT + 2L * tiles * ((long) rows * TILE_WORDS + chunksFor(rows));
  }

  /** Where a row's words begin in one side of one tile. */
  static int tileRow(int rows, int tile, int side, int row) {
    return JVM_ALIGNMENT + ((2 * tile + side) * rows + row) * TILE_WORDS;
  }
}
