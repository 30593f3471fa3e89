package io.kernelflux.stabilizer.internal.files;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.ByteProgress;
import io.kernelflux.files.Decoding;
import io.kernelflux.files.internal.Cursor;
import io.kernelflux.files.internal.MeteredInput;
import io.kernelflux.files.internal.Place;
import io.kernelflux.files.internal.Source;
import io.kernelflux.stabilizer.AlistOrder;
import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.matrix.Alist;
import io.kernelflux.stabilizer.internal.matrix.BitMatrix;
import io.kernelflux.stabilizer.internal.matrix.CheckMatrices;
import io.kernelflux.stabilizer.internal.matrix.DenseMatrix;
import io.kernelflux.stabilizer.internal.matrix.Headings;
import io.kernelflux.stabilizer.internal.matrix.MatrixArchive;
import io.kernelflux.stabilizer.internal.matrix.MatrixMarket;
import io.kernelflux.stabilizer.internal.matrix.MatrixText;
import io.kernelflux.stabilizer.internal.text.RowParser;
import io.kernelflux.stabilizer.internal.text.SizeLimits;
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
  private final Place file;
  private final Kind kind;
  private final Headings headings;
  private final OptionalInt qubitsOfNoRows;

  private Content(InputStream in, Source source, byte[] head, Headings headings, boolean whole) {
    this.in = in;
    this.source = source;
    this.file = source.whole();
    this.kind = Kind.of(head, headings);
    this.headings = headings;
    this.qubitsOfNoRows = whole ? NoRows.qubitsIn(head) : OptionalInt.empty();
  }

  public static Content of(InputStream inflated, Source source) throws IOException {
    ByteProgress limit = (bytes, total) -> source.whole().checkLimit("the content", bytes);
    InputStream in = Decoding.utf8(new MeteredInput(inflated, -1, limit));
    for (int length = HEAD_BYTES; ; length *= 4) {
      byte[] head = in.readNBytes(length);
      PushbackInputStream again = new PushbackInputStream(in, head.length + 1);
      again.unread(head);
      in = again;
      boolean whole = head.length < length;
      Headings headings = Headings.in(new String(head, UTF_8));
      if (whole
          || length == LONGEST_HEAD_BYTES
          || (Kind.isTelling(head) && headings.areCertain())) {
        return new Content(in, source, head, headings, whole);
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

  /** Rows, and whether they came from a matrix that may have been only half of a CSS code. */
  public record Rows(PackedRows packed, boolean mayBeHalfACode) {}

  public Rows readTableau(AlistOrder order) throws IOException {
    if (qubitsOfNoRows.isPresent()) {
      return new Rows(SizeLimits.allocateNone(file, qubitsOfNoRows.getAsInt()), false);
    }
    return switch (kind) {
      case PAULI_TEXT -> new Rows(RowParser.read(new Cursor(in, source)), false);
      case BINARY -> new Rows(BinaryFile.read(in, source), false);
      case CIRCUIT ->
          throw file.error(
              "this is a circuit, which has to run on a device. Use TableauFiles.readOrRun.");
      default -> {
        BitMatrix matrix = readMatrix(true);
        yield new Rows(CheckMatrices.fromHalves(matrix, order), matrix.mayBeHalfACode());
      }
    };
  }

  /** Reads the X checks or the Z checks of a CSS code. */
  public BitMatrix readChecks() throws IOException {
    return readMatrix(false);
  }

  private BitMatrix readMatrix(boolean halves) throws IOException {
    return switch (kind) {
      case MATRIX_MARKET -> MatrixMarket.read(new Cursor(in, source), halves);
      case ALIST -> Alist.read(new Cursor(in, source));
      case NPY -> DenseMatrix.read(in, source);
      case NPZ -> MatrixArchive.read(in, source);
      case MATRIX_TEXT, PAULI_TEXT, CIRCUIT ->
          MatrixText.read(new Cursor(in, source), headings, halves);
      case BINARY ->
          throw file.error("this is a whole tableau, not a matrix of X checks or of Z checks.");
      case OTHER_BINARY ->
          throw file.error(
              "this is not text, and is corrupt if it was a binary tableau. Save text as UTF-8, and"
                  + " a .mat or spreadsheet matrix as 0/1 text, Matrix Market or .npy.");
    };
  }
}
