package io.kernelflux.stabilizer.internal.matrix;

import io.kernelflux.files.internal.Cursor;
import io.kernelflux.files.internal.Place;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the entries of 0/1 text into equal rows. They may come in blocks of columns. */
final class Grid {
  private final Cursor cursor;
  private final boolean halves;
  private final List<BitMatrix> blocks = new ArrayList<>();
  private @Nullable BitMatrix block;
  private long[] row = new long[1];
  private Place rowStart;
  private int width;
  private int bars;
  private int firstBar;
  private int lastBar;

  /** Hashes of where this row has empty cells, and of where the block's first row has them. */
  private long emptyCells;

  private long firstEmptyCells;

  /** If {@code halves} is set, a row's only bar must be in its middle. */
  Grid(Cursor cursor, boolean halves) {
    this.cursor = cursor;
    this.halves = halves;
    this.rowStart = cursor.place();
  }

  boolean isEmpty() {
    return width == 0 && blocks.isEmpty();
  }

  boolean isInRow() {
    return width > 0;
  }

  void add(int bit) {
    add(bit, 1);
  }

  /** Adds up to 64 entries, the first of them lowest. */
  void add(long bits, int count) {
    if (width == 0) {
      rowStart = cursor.place();
    }
    if (width + count > BitMatrix.MAX_COLUMNS) {
      throw rowStart.error(
          "a row has at most %,d entries, but this has more.", BitMatrix.MAX_COLUMNS);
    }
    if (width / 64 + 1 == row.length) {
      row = Arrays.copyOf(row, 2 * row.length);
    }
    row[width / 64] |= bits << width;
    row[width / 64 + 1] |= bits >>> 1 >>> ~width;
    width += count;
  }

  /** They may only make up whole columns, since a spreadsheet often leaves its zeros out. */
  void addEmptyCells(int count) {
    emptyCells = emptyCells * 0x9E37_79B9_7F4A_7C15L + ((long) width << 32) + count;
  }

  void addBar() {
    if (width > lastBar) {
      firstBar = bars++ == 0 ? width : firstBar;
      lastBar = width;
    }
  }

  /** Does nothing between rows. */
  void endRow() {
    if (width == 0) {
      return;
    }
    int innerBars = lastBar == width ? bars - 1 : bars;
    if (halves && innerBars == 1 && 2 * firstBar != width) {
      throw rowStart.error(
          "this row has %,d entries before its bar and %,d after. X and Z need one each for"
              + " every qubit.",
          firstBar, width - firstBar);
    }
    if (block == null) {
      block = new BitMatrix(0, width, rowStart);
      blocks.add(block);
      firstEmptyCells = emptyCells;
    } else if (emptyCells != firstEmptyCells) {
      throw rowStart.error(
          "this row or the one at line %d has an empty cell. Write 0 in each.",
          block.origin().line());
    } else if (width != block.columns()) {
      throw rowStart.error(
          "this row has %,d entries, but the row at line %d has %,d. Rows must be equally long.",
          width, block.origin().line(), block.columns());
    }
    block.addRow(row, rowStart);
    Arrays.fill(row, 0);
    width = 0;
    emptyCells = 0;
    bars = 0;
    lastBar = 0;
  }

  /** Makes the rows that follow continue the earlier ones, to their right. */
  void startBlock(long firstColumn, Place heading) {
    endRow();
    if (firstColumn != columns() + 1) {
      throw heading.error("expected the columns from %d on.", columns() + 1);
    }
    block = null;
  }

  BitMatrix finish() {
    endRow();
    if (block == null) {
      throw cursor.place().error("expected rows of 0 and 1, but the file ends.");
    }
    return blocks.size() == 1 ? block : joinBlocks();
  }

  private long columns() {
    return blocks.stream().mapToLong(BitMatrix::columns).sum();
  }

  private BitMatrix joinBlocks() {
    BitMatrix whole = new BitMatrix(blocks.get(0).rows(), columns(), blocks.get(0).origin());
    int offset = 0;
    for (BitMatrix part : blocks) {
      if (part.rows() != whole.rows()) {
        throw part.origin()
            .error(
                "these columns have %,d rows, but the first have %,d.", part.rows(), whole.rows());
      }
      int first = offset;
      part.forEachOne((r, column) -> whole.set(r, first + column));
      offset += part.columns();
    }
    return whole;
  }
}
