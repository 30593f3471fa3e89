package io.kernelflux.stabilizer.internal.picture;

import io.kernelflux.files.internal.picture.Canvas;
import io.kernelflux.files.internal.picture.Style;
import io.kernelflux.stabilizer.internal.PackedRows;

/** Counts the letters that one cell of a picture stands for. */
final class Tally {
  static final int X_COLOUR = Style.VERMILION;
  static final int Y_COLOUR = Style.GREEN;
  static final int Z_COLOUR = Style.BLUE;

  /** A plain average would fade a sparse code to white. */
  private static final double FAINTEST = 0.55;

  private long xs;
  private long ys;
  private long zs;
  private long all;

  void add(PackedRows tableau, int row, int firstQubit, int endQubit) {
    int half = PackedRows.wordsFor(tableau.qubits());
    int first = firstQubit / 64;
    int last = (endQubit - 1) / 64;
    for (int word = first; word <= last; word++) {
      long inside =
          (word == first ? -1L << firstQubit : -1) & (word == last ? -1L >>> -endQubit : -1);
      long x = tableau.words()[2 * half * row + word] & inside;
      long z = tableau.words()[2 * half * row + half + word] & inside;
      xs += Long.bitCount(x & ~z);
      ys += Long.bitCount(x & z);
      zs += Long.bitCount(~x & z);
    }
    all += endQubit - firstQubit;
  }

  /** The mean of the letters' colours, paler where many are the identity. */
  int colour() {
    double letters = (double) xs + ys + zs;
    if (letters == 0) {
      return Canvas.WHITE;
    }
    int withX = Canvas.blend(X_COLOUR, Y_COLOUR, ys / Math.max(1.0, (double) xs + ys));
    int mean = Canvas.blend(withX, Z_COLOUR, zs / letters);
    return Canvas.blend(Canvas.WHITE, mean, FAINTEST + (1 - FAINTEST) * letters / all);
  }

  /** The letter of a cell that holds just one, or nothing for the identity. */
  String letter() {
    return xs > 0 ? "X" : ys > 0 ? "Y" : zs > 0 ? "Z" : "";
  }
}
