package io.kernelflux.stabilizer;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.FileFormatException;
import io.kernelflux.files.Decoding;
import io.kernelflux.files.internal.Cursor;
import io.kernelflux.files.internal.Source;
import io.kernelflux.stabilizer.internal.PackedRows;
import io.kernelflux.stabilizer.internal.random.RandomStates;
import io.kernelflux.stabilizer.internal.text.RowParser;
import io.kernelflux.stabilizer.internal.text.SizeLimits;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An immutable list of Pauli operators, all on the same qubits, in host memory.
 *
 * <p>A row is a phase, which is a power of i, and one of the letters {@code _XYZ} for each qubit.
 * {@code Y} is the Hermitian Y, with no hidden factor. Rows need not commute or be independent.
 * Rows and qubits count from 0, and qubit 0 is the leftmost letter.
 *
 * <p><strong>Limits:</strong> from 1 to 2<sup>24</sup> rows and from 1 to 2<sup>24</sup> qubits.
 * The letters, at two bits each, must fit one {@code long[]}, which is just under 16 GiB. A result
 * that is an empty list, such as a pure state's logical operators, has no rows.
 */
public final class Tableau {
  private static final String LETTERS = "_XZY";
  private static final String[] SIGNS = {"+", "+i", "-", "-i"};
  private static final int ROWS_SHOWN = 16;
  private static final int QUBITS_SHOWN = 64;

  private final PackedRows packed;
  private final History history;
  private final boolean mayBeHalfACode;
  private final String comment;

  /** Takes over the arrays, which nothing may write afterwards. */
  Tableau(PackedRows packed) {
    this(packed, History.UNKNOWN);
  }

  Tableau(PackedRows packed, History history) {
    this(packed, history, false, "");
  }

  Tableau(PackedRows packed, History history, boolean mayBeHalfACode, String comment) {
    this.packed = packed;
    this.history = history;
    this.mayBeHalfACode = mayBeHalfACode;
    this.comment = comment;
  }

  /**
   * Copies a tableau from the layout that QuantumClifford.jl uses.
   *
   * @param words for each row, its {@code ceil(qubits / 64)} x words and then as many z words.
   *     Qubit q is bit {@code q % 64} of word {@code q / 64}, and spare bits are zero. The bits (x,
   *     z) are (1, 0) for X, (0, 1) for Z and (1, 1) for Y.
   * @param phases for each row the power of i, from 0 to 3
   * @throws IllegalArgumentException if the arrays break these rules or the class's limits
   */
  public static Tableau fromPacked(int qubits, long[] words, int[] phases) {
    int expected = SizeLimits.checkedWords(phases.length, qubits);
    if (words.length != expected) {
      throw new IllegalArgumentException(
          "%s rows on %s qubits take %s words (each row's x words, then its z words), not %s."
              .formatted(phases.length, qubits, expected, words.length));
    }
    return checked(new PackedRows(qubits, words.clone(), phases.clone()), History.UNKNOWN);
  }

  /** Takes over arrays that a user's code may have written. */
  static Tableau checked(PackedRows rows, History history) {
    checkPhases(rows.phases());
    checkSpareBits(rows);
    return new Tableau(rows, history);
  }

  /**
   * Reads rows such as {@code "XX -ZZ"} or {@code "X0*X1, Z0*Z1"}, in any spelling that {@link
   * TableauFiles} reads as Pauli text.
   *
   * @throws FileFormatException if the text is not a tableau, or is too large
   */
  public static Tableau parse(String text) {
    try {
      InputStream bytes = Decoding.utf8(new ByteArrayInputStream(text.getBytes(UTF_8)));
      return new Tableau(RowParser.read(new Cursor(bytes, Source.named("text"))));
    } catch (IOException e) {
      throw new AssertionError("An array cannot fail to be read", e);
    }
  }

  /**
   * Returns a dense random pure state: as many independent, commuting rows as qubits, with random
   * signs. A seed gives the same state on every JVM.
   *
   * <p>The state comes from a random Clifford circuit of logarithmic depth. Its letters and ranks
   * look like those of a uniformly random state, though it is not drawn exactly uniformly. The call
   * computes on the caller's thread, for a time that grows with the square of {@code qubits}.
   *
   * @throws IllegalArgumentException if the state would exceed the class's limits or the free heap
   */
  public static Tableau random(int qubits, long seed) {
    PackedRows state = SizeLimits.allocate(qubits, qubits);
    RandomStates.fill(state, seed);
    return new Tableau(state, new History(true, 0));
  }

  public int rows() {
    return packed.rows();
  }

  /** Returns the number of qubits, which is at least 1. */
  public int qubits() {
    return packed.qubits();
  }

  /** Returns a row's power of i: 0, 1, 2 and 3 stand for +, +i, - and -i. */
  public int phase(int row) {
    return packed.phases()[Objects.checkIndex(row, rows())];
  }

  /** Returns {@code 'X'}, {@code 'Y'}, {@code 'Z'} or, for the identity, {@code '_'}. */
  public char letter(int row, int qubit) {
    Objects.checkIndex(row, rows());
    Objects.checkIndex(qubit, qubits());
    int half = PackedRows.wordsFor(qubits());
    int word = 2 * half * row + qubit / 64;
    long x = (packed.words()[word] >>> qubit) & 1;
    long z = (packed.words()[word + half] >>> qubit) & 1;
    return LETTERS.charAt((int) (x + 2 * z));
  }

  /** Returns a row as text, such as {@code -iX_Z}. */
  public String row(int row) {
    return rowUpTo(row, qubits());
  }

  /** Returns the top rows, such as those that a canonical form or a trace-out leaves. */
  public Tableau firstRows(int count) {
    Objects.checkFromToIndex(0, count, rows());
    return new Tableau(packed.first(count), history);
  }

  /**
   * Returns the same state with rows of identity below, up to a row for each qubit. A tableau on a
   * device keeps its shape, so a measurement that adds a row to a mixed state needs one of these.
   *
   * @throws IllegalArgumentException if the result would exceed the class's limits or the free heap
   */
  public Tableau withSpareRows() {
    if (rows() >= qubits()) {
      return this;
    }
    SizeLimits.checkRoom(qubits(), qubits());
    return new Tableau(packed.resized(qubits(), qubits()), history);
  }

  /** Returns a copy of the letters, laid out as {@link #fromPacked} takes them. */
  public long[] toPackedWords() {
    return packed.words().clone();
  }

  /** Returns a copy of every row's {@link #phase}. */
  public int[] phases() {
    return packed.phases().clone();
  }

  /**
   * Returns whether this was read from a lone check matrix as {@code [X|Z]}. If its rows then
   * anticommute, the file may have been one half of a {@linkplain TableauFiles#readCss CSS pair}.
   */
  public boolean mayBeHalfACode() {
    return mayBeHalfACode;
  }

  /** Returns the same rows, whose text in {@link TableauFiles} begins with this comment. */
  public Tableau withComment(String text) {
    return new Tableau(packed, history, mayBeHalfACode, text);
  }

  String comment() {
    return comment;
  }

  History history() {
    return history;
  }

  /** The arrays themselves, which must not be written. */
  PackedRows packed() {
    return packed;
  }

  /** Compares row by row, so two tableaux of one state may differ until they are canonical. */
  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Tableau that
        && qubits() == that.qubits()
        && Arrays.equals(packed.phases(), that.packed.phases())
        && Arrays.equals(packed.words(), that.packed.words());
  }

  @Override
  public int hashCode() {
    return Objects.hash(
        qubits(), Arrays.hashCode(packed.phases()), Arrays.hashCode(packed.words()));
  }

  /** Returns a row a line. Beyond 16 rows or 64 qubits, it gives the top left and the size. */
  @Override
  public String toString() {
    String[] lines = new String[Math.min(rows(), ROWS_SHOWN)];
    boolean wide = qubits() > QUBITS_SHOWN;
    Arrays.setAll(lines, row -> wide ? rowUpTo(row, QUBITS_SHOWN) + "..." : row(row));
    String text = String.join("\n", lines);
    if (wide || rows() > ROWS_SHOWN) {
      return text + "\n... (" + rows() + " rows, " + qubits() + " qubits)";
    }
    return text;
  }

  private String rowUpTo(int row, int endQubit) {
    StringBuilder text = new StringBuilder(endQubit + 2).append(SIGNS[phase(row)]);
    for (int qubit = 0; qubit < endQubit; qubit++) {
      text.append(letter(row, qubit));
    }
    return text.toString();
  }

  private static void checkPhases(int[] phases) {
    for (int row = 0; row < phases.length; row++) {
      if (phases[row] < 0 || phases[row] > 3) {
        throw new IllegalArgumentException(
            "A phase is a power of i from 0 to 3, but row %s has %s. Reduce it modulo 4."
                .formatted(row, phases[row]));
      }
    }
  }

  private static void checkSpareBits(PackedRows packed) {
    int half = PackedRows.wordsFor(packed.qubits());
    long spareBits = ~(-1L >>> -packed.qubits());
    for (int part = 0; part < 2 * packed.rows(); part++) {
      long stray = packed.words()[(part + 1) * half - 1] & spareBits;
      if (stray != 0) {
        int bit = 64 * (half - 1) + Long.numberOfTrailingZeros(stray);
        throw new IllegalArgumentException(
            "Bits beyond the %s qubits must be zero, but row %s has %s bit %s set."
                .formatted(packed.qubits(), part / 2, part % 2 == 0 ? "x" : "z", bit));
      }
    }
  }
}
