package io.kernelflux.stabilizer.internal.picture;

import static io.kernelflux.files.internal.picture.Canvas.WHITE;
import static io.kernelflux.files.internal.picture.Style.GRID;
import static io.kernelflux.files.internal.picture.Style.INK;
import static io.kernelflux.files.internal.picture.Style.LABEL_SIZE;
import static io.kernelflux.files.internal.picture.Style.TICK_LENGTH;
import static io.kernelflux.files.internal.picture.Style.TICK_SIZE;
import static io.kernelflux.files.internal.picture.Style.TITLE_SIZE;

import io.kernelflux.files.internal.picture.Axis;
import io.kernelflux.files.internal.picture.Axis.Tick;
import io.kernelflux.files.internal.picture.Canvas;
import io.kernelflux.files.internal.picture.Canvas.Anchor;
import io.kernelflux.stabilizer.internal.PackedRows;
import java.util.List;
import java.util.Locale;

/** Draws a tableau as a grid of coloured letters, with a strip of signs on its left. */
public final class TableauDrawing {
  private static final int LONGEST_SIDE = 1024;
  private static final int SHORTEST_SIDE = 128;
  private static final int LARGEST_CELL = 32;
  private static final int SMALLEST_RULED_CELL = 6;
  private static final int SMALLEST_LETTERED_CELL = 14;
  private static final int STRIP = 22;
  private static final int STRIP_GAP = 4;
  private static final int TOP = 84;
  private static final int MARGIN = 44;
  private static final int LEGEND_WIDTH = 330;
  private static final List<String> SIGNS = List.of("+", "+i", "-", "-i");
  private static final int[] SIGN_COLOURS = {0xF0F0F0, 0xC0C0C0, 0x404040, 0x707070};

  /**
   * Splits the rows, or the qubits, into equal cells. Each holds one, unless there are too many.
   */
  private record Cells(int items, int count, int pixels) {
    /** Cells are square, unless that would make a sliver of the picture. */
    static Cells of(int items, int longerSide) {
      int square = Math.max(1, LONGEST_SIDE / longerSide);
      int pixels = Math.min(LARGEST_CELL, Math.max(square, SHORTEST_SIDE / Math.max(1, items)));
      int shrunk = (int) ((long) items * LONGEST_SIDE / longerSide);
      return new Cells(items, Math.min(items, Math.max(shrunk, SHORTEST_SIDE)), pixels);
    }

    int firstItem(int cell) {
      return (int) ((long) cell * items / count);
    }

    int length() {
      return count * pixels;
    }

    int middleOf(Tick item) {
      return (int) ((item.value() + 0.5) * length() / items);
    }
  }

  private final PackedRows tableau;
  private final Cells rows;
  private final Cells qubits;
  private final int left;
  private final Canvas canvas;

  private TableauDrawing(PackedRows tableau, String title) {
    this.tableau = tableau;
    int longerSide = Math.max(tableau.rows(), tableau.qubits());
    rows = Cells.of(tableau.rows(), longerSide);
    qubits = Cells.of(tableau.qubits(), longerSide);
    left = MARGIN + labelLength(rows) + 10 + STRIP + STRIP_GAP;
    int heading = Math.max(LEGEND_WIDTH, (int) Canvas.lengthOf(title, TITLE_SIZE));
    canvas =
        new Canvas(left + Math.max(qubits.length(), heading) + MARGIN, TOP + rows.length() + 64);
  }

  public static Canvas draw(PackedRows tableau) {
    String title = counted(tableau.rows(), "row") + " on " + counted(tableau.qubits(), "qubit");
    TableauDrawing drawing = new TableauDrawing(tableau, title);
    drawing.drawHeading(title);
    for (int band = 0; band < drawing.rows.count(); band++) {
      drawing.drawSign(band);
      drawing.drawLetters(band);
    }
    drawing.drawAxes();
    return drawing.canvas;
  }

  private void drawHeading(String title) {
    canvas.text(title, left, 26, Anchor.START, TITLE_SIZE, INK);
    drawKey(0, "X", Tally.X_COLOUR);
    drawKey(1, "Y", Tally.Y_COLOUR);
    drawKey(2, "Z", Tally.Z_COLOUR);
    drawKey(3, "+ sign", SIGN_COLOURS[0]);
    drawKey(4.7, "- sign", SIGN_COLOURS[2]);
  }

  private void drawKey(double place, String label, int colour) {
    int x = left + (int) (place * 52);
    canvas.fill(x, 50, 16, 16, colour);
    canvas.text(label, x + 20, 58, Anchor.START, LABEL_SIZE, INK);
  }

  private void drawSign(int band) {
    int first = rows.firstItem(band);
    int colour = WHITE;
    for (int row = first; row < rows.firstItem(band + 1); row++) {
      colour = Canvas.blend(colour, SIGN_COLOURS[tableau.phases()[row]], 1.0 / (row - first + 1));
    }
    int phase = tableau.phases()[first];
    drawCell(left - STRIP_GAP - STRIP, STRIP, band, colour);
    if (rows.pixels() >= SMALLEST_LETTERED_CELL) {
      write(SIGNS.get(phase), left - STRIP_GAP - STRIP, STRIP, band, phase < 2 ? INK : WHITE);
    }
  }

  private void drawLetters(int band) {
    boolean lettered = Math.min(rows.pixels(), qubits.pixels()) >= SMALLEST_LETTERED_CELL;
    for (int cell = 0; cell < qubits.count(); cell++) {
      Tally tally = new Tally();
      for (int row = rows.firstItem(band); row < rows.firstItem(band + 1); row++) {
        tally.add(tableau, row, qubits.firstItem(cell), qubits.firstItem(cell + 1));
      }
      int x = left + cell * qubits.pixels();
      drawCell(x, qubits.pixels(), band, tally.colour());
      if (lettered) {
        write(tally.letter(), x, qubits.pixels(), band, WHITE);
      }
    }
  }

  private void drawCell(int x, int width, int band, int colour) {
    int y = TOP + band * rows.pixels();
    canvas.fill(x, y, width, rows.pixels(), colour);
    if (Math.min(width, rows.pixels()) >= SMALLEST_RULED_CELL) {
      canvas.fill(x + width - 1, y, 1, rows.pixels(), GRID);
      canvas.fill(x, y + rows.pixels() - 1, width, 1, GRID);
    }
  }

  private void write(String text, int x, int width, int band, int colour) {
    double y = TOP + (band + 0.5) * rows.pixels();
    double size = Math.min(width, rows.pixels()) / 2.0;
    canvas.text(text, x + (width - 1) / 2.0, y, Anchor.MIDDLE, size, colour);
  }

  private void drawAxes() {
    int bottom = TOP + rows.length();
    int strip = left - STRIP_GAP - STRIP;
    canvas.fill(left - 1, TOP - 1, qubits.length() + 2, 1, INK);
    canvas.fill(left - 1, bottom, qubits.length() + 2, 1, INK);
    canvas.fill(left - 1, TOP, 1, rows.length(), INK);
    canvas.fill(left + qubits.length(), TOP, 1, rows.length(), INK);
    for (Tick qubit : ticks(qubits, labelLength(qubits) + 20)) {
      int x = left + qubits.middleOf(qubit);
      canvas.fill(x, bottom, 1, TICK_LENGTH, INK);
      canvas.text(qubit.label(), x, bottom + 16, Anchor.MIDDLE, TICK_SIZE, INK);
    }
    for (Tick row : ticks(rows, LARGEST_CELL)) {
      int y = TOP + rows.middleOf(row);
      canvas.fill(strip - TICK_LENGTH, y, TICK_LENGTH, 1, INK);
      canvas.text(row.label(), strip - 9, y, Anchor.END, TICK_SIZE, INK);
    }
    canvas.text("qubit", left + qubits.length() / 2.0, bottom + 40, Anchor.MIDDLE, LABEL_SIZE, INK);
    canvas.textUpwards("row", MARGIN / 2.0, TOP + rows.length() / 2.0, LABEL_SIZE, INK);
  }

  private static List<Tick> ticks(Cells cells, int spacing) {
    return Axis.ticksOfIndices(cells.items(), Math.min(16, cells.length() / spacing));
  }

  private static int labelLength(Cells cells) {
    return (int) Canvas.lengthOf(Integer.toString(cells.items() - 1), TICK_SIZE);
  }

  private static String counted(int count, String noun) {
    return String.format(Locale.ROOT, "%,d %s%s", count, noun, count == 1 ? "" : "s");
  }
}
