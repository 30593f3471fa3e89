package io.kernelflux.stabilizer.internal.matrix;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * One of the first lines of a text, which may be a heading or a row of 0 and 1.
 *
 * @param number counted from 1
 * @param text without its comment
 * @param bits how many entries its words of 0 and 1 hold
 * @param others how many other words it has
 */
record TextLine(int number, String text, List<String> words, long bits, long others) {
  private static final Pattern WORD = Pattern.compile("[^\\h,;|&\\\\\"'`()\\[\\]{}:=\uFEFF]++");
  private static final Pattern CODE_SIZE =
      Pattern.compile("\\[\\[\\h*+\\d++(,\\h*+\\d++){1,3}\\h*+]]");
  private static final Pattern BITS = Pattern.compile("[01\u22C5\u00B7]++");
  private static final Pattern DECORATION =
      Pattern.compile("\\h*+(?:(?:```|~~~)[\\w\\h`~+-]*+|[\\h|:+]*+[-=_*]{2}[-=_*\\h|:+]*+)");
  private static final Pattern PAULI_LETTERS = Pattern.compile("(?i)[-+_IXYZ\\h]++");

  /** How programs begin a matrix: {@code H = [}, {@code array([}, {@code Columns 1}. */
  private static final Pattern PRINTED =
      Pattern.compile(
          "\\h*+(?:Columns? \\d|(?:\\w++\\h*+=\\h*+)?[\\w.]*+[(\\[{]++\\h*+(?:[01]\\D|(?i:true|false)|$))");

  static TextLine of(int number, String line) {
    String text = line.substring(0, commentAt(line));
    String counted = CODE_SIZE.matcher(text).replaceFirst(size -> isName(size) ? "code" : "$0");
    List<String> words = WORD.matcher(counted).results().map(MatchResult::group).toList();
    return new TextLine(
        number,
        text,
        words,
        words.stream().mapToLong(TextLine::bitsIn).sum(),
        words.stream().filter(word -> bitsIn(word) == 0).count());
  }

  /** Whether it has only what dense Pauli text has. This is quick, also for a long line. */
  static boolean isPauliText(String line) {
    return !line.isBlank() && PAULI_LETTERS.matcher(line).matches();
  }

  /** An empty line, a Markdown fence, or a rule under a heading. */
  boolean isDecoration() {
    return words.isEmpty() ? !isPrinted() : bits == 0 && DECORATION.matcher(text).matches();
  }

  boolean isAllBits() {
    return bits > 0 && others == 0;
  }

  /**
   * Whether the matrix's reader has to see it: as a row, sound or not, or as a matrix's opening.
   */
  boolean beginsMatrix() {
    return isAllBits()
        || bits > Math.max(2, others)
        || isPrinted()
        || MatrixText.SIZE.matcher(words.get(0)).matches()
        || words.stream().noneMatch(word -> Double.isNaN(MatrixWords.valueOf(word)));
  }

  /** Whether it numbers the columns, from 0 or 1, in a way that no row of bits can. */
  boolean numbersColumns() {
    List<String> numbers = afterName();
    int first = numbers.isEmpty() || numbers.get(0).equals("0") ? 0 : 1;
    return (numbers.size() > 2 || (numbers.size() == 2 && beginsWithEmptyCell()))
        && IntStream.range(0, numbers.size())
            .allMatch(column -> numbers.get(column).equals(Integer.toString(first + column)));
  }

  /** The words, without a first cell that is a name. */
  List<String> afterName() {
    String cell = firstCell();
    boolean isName = !cell.isEmpty() && Character.isLetter(cell.charAt(0));
    int skipped = isName ? (int) WORD.matcher(cell).results().count() : 0;
    return words.subList(Math.min(skipped, words.size()), words.size());
  }

  /** Whether it is a label and then bits. */
  boolean isLabelledRow() {
    return words.size() > 2 && others <= 2 && bitsIn(words.get(0)) == 0 && bits >= 2 * others;
  }

  /** What parts its cells: a comma, a semicolon, a tab, a bar, or else a blank. */
  char delimiter() {
    return (char) ",;\t|".chars().filter(c -> text.indexOf(c) >= 0).findFirst().orElse(' ');
  }

  long cellEnds() {
    char delimiter = delimiter();
    return text.chars().filter(c -> c == delimiter).count();
  }

  String firstCell() {
    String cells = delimiter() == '\t' ? text : text.strip().replaceFirst("^\\|", "");
    int end = cells.indexOf(delimiter());
    return unquoted(end < 0 ? cells : cells.substring(0, end));
  }

  boolean beginsWithEmptyCell() {
    return firstCell().isEmpty();
  }

  static String unquoted(String cell) {
    return cell.replace("\"", "").strip();
  }

  private boolean isPrinted() {
    return PRINTED.matcher(text).lookingAt();
  }

  /** {@code [[7,1,3]]} names a code, but {@code [[1,0,1]]} is a matrix. */
  private static boolean isName(MatchResult size) {
    return size.group().chars().anyMatch(c -> c >= '2' && c <= '9');
  }

  private static int commentAt(String line) {
    int at = 0;
    while (at < line.length() && !MatrixWords.startsComment(line.charAt(at))) {
      at++;
    }
    return at;
  }

  private static int bitsIn(String word) {
    if (BITS.matcher(word).matches()) {
      return word.length();
    }
    double value = MatrixText.valueOf(word);
    return value == 0 || value == 1 ? 1 : 0;
  }
}
