package io.kernelflux.stabilizer.internal.matrix;

import io.kernelflux.ByteProgress;
import io.kernelflux.stabilizer.AlistOrder;
import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.text.Output;
import io.kernelflux.stabilizer.internal.text.SizeLimits;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** Goes between check matrices and tableaux. A matrix has no signs, so its rows get a plus. */
public final class CheckMatrices {
  private CheckMatrices() {}

  /** Reads the left half as x bits, and the right half as z bits. */
  public static PackedRows fromHalves(BitMatrix asRead, AlistOrder order) {
    BitMatrix matrix = Orientation.ofHalves(asRead, order);
    if (matrix.columns() % 2 != 0) {
      throw matrix
          .origin()
          .error(
              "a check matrix [X|Z] has two columns for each qubit, but this has %,d. Remove"
                  + " any column of signs. If it is half of a CSS code, give it as hx or hz.",
              matrix.columns());
    }
    int qubits = matrix.columns() / 2;
    int half = PackedRows.wordsFor(qubits);
    PackedRows tableau = SizeLimits.allocate(matrix.origin(), matrix.rows(), qubits);
    for (int side = 0; side < 2 * matrix.rows(); side++) {
      matrix.copy(side / 2, side % 2 * qubits, qubits, tableau.words(), side * half);
    }
    return tableau;
  }

  /** Gives the X checks, and then the Z checks. */
  public static PackedRows fromCss(BitMatrix xAsRead, BitMatrix zAsRead, AlistOrder order) {
    boolean rowsFirst = Orientation.isRowsFirst(xAsRead, zAsRead, order);
    BitMatrix hx = Orientation.turned(xAsRead, rowsFirst);
    BitMatrix hz = Orientation.turned(zAsRead, rowsFirst);
    int qubits = hx.columns();
    if (hz.columns() != qubits) {
      throw hz.origin()
          .error(
              "this matrix has %,d columns, but %s has %,d. Both need one for each qubit.%s",
              hz.columns(),
              hx.origin().source().name(),
              qubits,
              hx.rows() == hz.rows() || hx.rows() == hz.columns() || hz.rows() == qubits
                  ? " Is one of them transposed?"
                  : "");
    }
    int half = PackedRows.wordsFor(qubits);
    PackedRows tableau = SizeLimits.allocate(hz.origin(), hx.rows() + hz.rows(), qubits);
    for (int row = 0; row < hx.rows(); row++) {
      hx.copy(row, 0, qubits, tableau.words(), 2 * half * row);
    }
    for (int row = 0; row < hz.rows(); row++) {
      hz.copy(row, 0, qubits, tableau.words(), 2 * half * (hx.rows() + row) + half);
    }
    return tableau;
  }

  /** Writes [X|Z] with a blank between entries and no bar, as numerical programs load it. */
  public static void write(PackedRows tableau, OutputStream out, ByteProgress progress)
      throws IOException {
    Output text = new Output(out, 4L * tableau.rows() * tableau.qubits(), progress);
    int half = PackedRows.wordsFor(tableau.qubits());
    for (int word = 0; word < tableau.words().length; word++) {
      ByteBuffer entries = text.room();
      int count = Math.min(64, tableau.qubits() - 64 * (word % half));
      for (int bit = 0; bit < count; bit++) {
        entries.put((byte) ('0' + (tableau.words()[word] >>> bit & 1))).put((byte) ' ');
      }
      if ((word + 1) % (2 * half) == 0) {
        entries.put(entries.position() - 1, (byte) '\n');
      }
    }
    text.drain();
  }
}
