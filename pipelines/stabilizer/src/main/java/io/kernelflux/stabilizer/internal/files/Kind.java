package io.kernelflux.stabilizer.internal.files;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.regex.Pattern.CASE_INSENSITIVE;

import io.kernelflux.files.internal.NpyHeader;
import io.kernelflux.stabilizer.internal.circuit.StimReader;
import io.kernelflux.stabilizer.internal.matrix.Headings;
import java.util.List;
import java.util.regex.Pattern;

/** What a file holds, as told by its first bytes. */
enum Kind {
  BINARY,
  NPY,
  NPZ,
  OTHER_BINARY,
  MATRIX_MARKET,
  ALIST,
  MATRIX_TEXT,
  CIRCUIT,
  PAULI_TEXT;

  /** Every binary format that a code is likely to be kept in has a zero byte this early. */
  private static final int SIGNATURE_BYTES = 256;

  private static final int TELLING_LINES = 3;
  private static final Pattern BANNER = Pattern.compile("\\s*+%++MatrixMarket", CASE_INSENSITIVE);
  private static final Pattern COMMENT = Pattern.compile("[#%].*", Pattern.DOTALL);
  private static final Pattern TWO_NUMBERS =
      Pattern.compile("\\d{1,18}+[\\h,;]++\\d{1,18}+[\\h,;]*+");
  private static final Pattern NUMBERS = Pattern.compile("[\\d\\h,;]++");
  private static final Pattern BEYOND_BITS = Pattern.compile("[2-9]");
  private static final Pattern ROW_OF_BITS = Pattern.compile("[01][01\\h,;|]++");

  /** An entry or a heading, perhaps after {@code H =}, {@code array} or {@code Bool}. */
  private static final Pattern MATRIX_START =
      Pattern.compile(
          "(\\w++\\h*+=\\s*+)?([a-z][\\w.]*+(?=[(\\[]))?[\\s\\h(\\[{|\"'`\u201C,;]*+"
              + "([\\d.\u22C5\u00B7]|true|false|columns? \\d)",
          CASE_INSENSITIVE);

  static Kind of(byte[] head, Headings headings) {
    String bytes = new String(head, 0, Math.min(head.length, SIGNATURE_BYTES), ISO_8859_1);
    // Half of the signature is enough, so that a file that is damaged there is called so.
    String start = BinaryFile.SIGNATURE.substring(0, Math.min(bytes.length(), 4));
    if (!bytes.isEmpty() && bytes.startsWith(start)) {
      return BINARY;
    }
    if (bytes.startsWith(NpyHeader.SIGNATURE)) {
      return NPY;
    }
    if (bytes.startsWith("PK\3\4")) {
      return NPZ;
    }
    return bytes.indexOf(0) >= 0 ? OTHER_BINARY : ofText(new String(head, UTF_8), headings);
  }

  /** Whether the head has enough lines beyond its comments to tell by. */
  static boolean isTelling(byte[] head) {
    return tellingLines(new String(head, UTF_8)).size() == TELLING_LINES;
  }

  private static Kind ofText(String head, Headings headings) {
    if (BANNER.matcher(head).lookingAt()) {
      return MATRIX_MARKET;
    }
    List<String> lines = tellingLines(head);
    if (isAlist(lines)) {
      return ALIST;
    }
    if (headings.standOverBits()) {
      return MATRIX_TEXT;
    }
    if (lines.stream().anyMatch(StimReader::looksLikeCircuit)) {
      return CIRCUIT;
    }
    // Under a line that is no title, the rows still show a matrix, whose reader can name the fault.
    boolean matrix =
        headings.hasIndex()
            || MATRIX_START.matcher(String.join("\n", lines)).lookingAt()
            || lines.stream().anyMatch(ROW_OF_BITS.asMatchPredicate());
    return matrix ? MATRIX_TEXT : PAULI_TEXT;
  }

  /** {@code 10 11} could be a size or four bits. In an alist, the weights then differ in number. */
  private static boolean isAlist(List<String> lines) {
    if (lines.isEmpty() || !TWO_NUMBERS.matcher(lines.get(0)).matches()) {
      return false;
    }
    return !lines.get(0).startsWith("0")
        && (BEYOND_BITS.matcher(lines.get(0)).find()
            || (lines.size() == TELLING_LINES
                && TWO_NUMBERS.matcher(lines.get(1)).matches()
                && NUMBERS.matcher(lines.get(2)).matches()
                && !TWO_NUMBERS.matcher(lines.get(2)).matches()));
  }

  private static List<String> tellingLines(String head) {
    return head.lines()
        .map(line -> COMMENT.matcher(line).replaceFirst("").strip())
        .filter(line -> !line.isEmpty())
        .limit(TELLING_LINES)
        .toList();
  }
}
