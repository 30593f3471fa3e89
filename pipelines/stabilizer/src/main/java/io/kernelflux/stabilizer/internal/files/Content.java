package io.kernelflux.stabilizer.internal.files;

import io.kernelflux.internal.io.Decoding;
import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.matrix.Alist;
import io.kernelflux.stabilizer.internal.matrix.BitMatrix;
import io.kernelflux.stabilizer.internal.matrix.CheckMatrices;
import io.kernelflux.stabilizer.internal.matrix.MatrixMarket;
import io.kernelflux.stabilizer.internal.matrix.MatrixText;
import io.kernelflux.stabilizer.internal.matrix.Npy;
import io.kernelflux.stabilizer.internal.text.Cursor;
import io.kernelflux.stabilizer.internal.text.PauliReader;
import io.kernelflux.stabilizer.internal.text.Source;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.OptionalInt;
import java.util.regex.Pattern;

/** A stream whose format has been told from its start, and which is then read once. */
public final class Content {
  private static final int HEAD_BYTES = 1 << 14;
  private static final int LONGEST_HEAD_BYTES = 1 << 22;
  private static final Pattern CIRCUIT_NAME = Pattern.compile("(?i)\\.stim(\\.gz)?$");

  private final InputStream in;
  private final Source source;
  private final Kind kind;
  private final OptionalInt qubitsOfNoRows;

  private Content(InputStream in, Source source, Kind kind, OptionalInt qubitsOfNoRows) {
    this.in = in;
    this.source = source;
    this.kind = kind;
    this.qubitsOfNoRows = qubitsOfNoRows;
  }

  public static Content of(InputStream inflated, Source source) throws IOException {
    InputStream in = Decoding.utf8(new LimitedInput(inflated, source));
    for (int length = HEAD_BYTES; ; length *= 4) {
      byte[] head = in.readNBytes(length);
      PushbackInputStream again = new PushbackInputStream(in, head.length + 1);
      again.unread(head);
      in = again;
      boolean whole = head.length < length;
      if (whole || length == LONGEST_HEAD_BYTES || Kind.isTelling(head)) {
        return new Content(
            in, source, Kind.of(head), whole ? NoRows.qubitsIn(head) : OptionalInt.empty());
      }
    }
  }

  /** The name decides where the start does not, as after a gate with no targets. */
  public boolean isCircuit() {
    return kind == Kind.CIRCUIT
        || (kind == Kind.PAULI_TEXT && CIRCUIT_NAME.matcher(source.name()).find());
  }

  /** The whole content, for a reader of circuits. */
  public InputStream stream() {
    return in;
  }

  public PackedRows readTableau() throws IOException {
    if (qubitsOfNoRows.isPresent()) {
      return source.whole().allocateNone(qubitsOfNoRows.getAsInt());
    }
    return switch (kind) {
      case PAULI_TEXT -> PauliReader.read(new Cursor(in, source));
      case BINARY -> BinaryFile.read(in, source);
      case CIRCUIT ->
          throw source
              .whole()
              .error(
                  "this is a circuit, which has to run on a device. Use TableauFiles.readOrRun.");
      default -> CheckMatrices.fromHalves(readMatrix(true));
    };
  }

  /** Reads the X checks or the Z checks of a CSS code. */
  public BitMatrix readChecks() throws IOException {
    return readMatrix(false);
  }

  private BitMatrix readMatrix(boolean halves) throws IOException {
    return switch (kind) {
      case MATRIX_MARKET -> MatrixMarket.read(new Cursor(in, source));
      case ALIST -> Alist.read(new Cursor(in, source));
      case NPY -> Npy.read(in, source);
      case MATRIX_TEXT, PAULI_TEXT, CIRCUIT -> MatrixText.read(new Cursor(in, source), halves);
      case BINARY ->
          throw source
              .whole()
              .error("this is a whole tableau, not a matrix of X checks or of Z checks.");
      case OTHER_BINARY ->
          throw source
              .whole()
              .error(
                  "this is not text, and is corrupt if it was a binary tableau. Save text as UTF-8, and"
                      + " a .mat, .npz or spreadsheet matrix as 0/1 text, Matrix Market or .npy.");
    };
  }
}
