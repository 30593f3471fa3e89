package io.kernelflux.stabilizer.internal.matrix;

import io.kernelflux.files.internal.Cursor;
import io.kernelflux.files.internal.Place;
import io.kernelflux.files.internal.Words;
import io.kernelflux.stabilizer.internal.circuit.StimReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What stands around 0/1 text, as told from the start of its file: titles, a header, a Markdown
 * fence, and an index column such as pandas writes.
 */
public final class Headings {
  private static final int MOST_LINES = 12;

  /** An index shows at its third row, by a 2. */
  private static final int TELLING_ROWS = 3;

  /** Enough of a line to tell what it is. Only a header and the rows under it are split whole. */
  private static final int TELLING_CHARACTERS = 1024;

  private static final Pattern INDEX_NAME =
      Pattern.compile("(?i)index|idx|id|row|check|generator|stabili[sz]er|unnamed: 0");
  private static final Pattern NUMBERED = Pattern.compile(".*\\d");
  private static final Pattern SIDE_NAME = Pattern.compile("(?i)[xz]_?q?\\d*+");
  private static final Pattern INDENTED = Pattern.compile("\\h++[01][01 ]++");
  private static final Pattern DECIMAL_COMMAS =
      Pattern.compile("\\h*+\"?[01],0++(?:(?:\"?[\\h;]++\"?|\",\")[01],0++)++\"?\\h*+");
  private static final Pattern TYPO = Pattern.compile("[01]*+[^01][01]*+");

  /** What the first column is. */
  private enum Index {
    NONE,
    /** The header shows it to hold labels, which may be anything. */
    LABELS,
    /** Only its counting shows it to be an index, so that has to go on to the end. */
    NUMBERS,
    /** Too few rows count to tell, and its name is unlike the others. */
    DOUBTFUL
  }

  private final List<TextLine> titles = new ArrayList<>();
  private final List<TextLine> rows = new ArrayList<>();
  private boolean isOtherText;
  private Index index = Index.NONE;
  private char delimiter = ' ';

  private Headings() {}

  /** Looks at the start of any text. */
  public static Headings in(String head) {
    Headings headings = new Headings();
    headings.sort(head.lines().iterator());
    if (!headings.rows.isEmpty()) {
      headings.delimiter = headings.rows.get(0).delimiter();
      headings.index = headings.findIndex();
    }
    return headings;
  }

  /** Whether more of the text could not change them. */
  public boolean areCertain() {
    return isOtherText || rows.size() == TELLING_ROWS;
  }

  /** Whether there is something to skip, and under it a row of 0 and 1. */
  public boolean standOverBits() {
    return rows.stream().anyMatch(TextLine::isAllBits) && rows.get(0).number() > 1;
  }

  static boolean looksLikeARow(String text) {
    TextLine line = TextLine.of(0, text);
    return line.isAllBits() || line.bits() > Math.max(2, line.others());
  }

  /** Moves from the start of the text to its first row. */
  void skip(Cursor cursor) throws IOException {
    if (index == Index.DOUBTFUL) {
      throw new Place(cursor.place().source(), header().number(), 1)
          .error(
              "the first column could be an index or hold entries. Remove it or call it index; for"
                  + " entries, put # before this line.");
    }
    if (!rows.isEmpty()
        && rows.stream().allMatch(row -> DECIMAL_COMMAS.matcher(row.text()).matches())) {
      throw new Place(cursor.place().source(), rows.get(0).number(), 1)
          .error(
              "each 1,0 or 0,0 could be one entry or two. Write 1 and 0, and part all entries alike.");
    }
    for (int line = 1; !rows.isEmpty() && line < rows.get(0).number(); line++) {
      MatrixText.refuseSpreadsheetError(cursor);
      cursor.skipLine();
    }
  }

  public boolean hasIndex() {
    return index != Index.NONE;
  }

  /** Whether commas, semicolons, tabs or bars part the entries of the first rows. */
  boolean showCells() {
    return rows.stream()
        .anyMatch(row -> row.delimiter() != ' ' && !INDENTED.matcher(row.text()).matches());
  }

  boolean endsLabel(int c) {
    return c == delimiter || Cursor.endsLine(c);
  }

  void requireLabel(String label, long row, Place place) {
    long expected = row + (rows.get(0).firstCell().equals("0") ? 0 : 1);
    if (index == Index.NUMBERS && !TextLine.unquoted(label).equals(Long.toString(expected))) {
      throw place.error(
          "the first column numbers the rows, but here it has %s for %s. Remove that column.",
          Words.quote(label), expected);
    }
  }

  /** Refuses a heading that could be a mistyped row, or that gives the columns another meaning. */
  void requireNoData(BitMatrix matrix, boolean halves) {
    int width = matrix.columns();
    for (TextLine title : titles) {
      Place place = new Place(matrix.origin().source(), title.number(), 1);
      if (couldBeARow(title, width)) {
        throw place.error(
            "this line could be a heading, or a row with a mistake in it. Put # before it, or make"
                + " it %s entries of 0 and 1.",
            width);
      }
      if (halves && !putsXFirst(title.words(), width)) {
        throw place.error(
            "a check matrix [X|Z] has all its X columns and then all its Z columns, but this header"
                + " has another order. Reorder the columns.");
      }
    }
  }

  private void sort(Iterator<String> lines) {
    int pauliLines = 0;
    for (int number = 1; lines.hasNext() && !areCertain(); number++) {
      String text = lines.next();
      if (rows.isEmpty() && TextLine.isPauliText(text) && !text.contains("--")) {
        pauliLines++;
      }
      String start = text.substring(0, Math.min(text.length(), TELLING_CHARACTERS));
      boolean isLong = start.length() < text.length();
      isOtherText =
          pauliLines > 1
              || titles.size() > MOST_LINES
              || start.indexOf(0) >= 0
              || (isLong && StimReader.looksLikeCircuit(start));
      if (!isOtherText) {
        boolean startSuffices =
            isLong && (!rows.isEmpty() || (titles.isEmpty() && looksLikeARow(start)));
        add(TextLine.of(number, startSuffices ? start : text));
      }
    }
  }

  private void add(TextLine line) {
    if (line.isDecoration()) {
      return;
    }
    boolean isRow =
        !rows.isEmpty()
            || (!line.numbersColumns() && (line.beginsMatrix() || isUnderIndexHeader(line)));
    (isRow ? rows : titles).add(line);
  }

  private boolean isUnderIndexHeader(TextLine line) {
    return line.isLabelledRow() && headerShowsIndex(line);
  }

  private Index findIndex() {
    TextLine first = rows.get(0);
    if (headerShowsIndex(first)) {
      return Index.LABELS;
    }
    int from = first.firstCell().equals("0") ? 0 : 1;
    boolean counts =
        first.words().size() > 1
            && IntStream.range(0, rows.size())
                .allMatch(row -> rows.get(row).firstCell().equals(Integer.toString(from + row)));
    if (counts && (rows.size() == TELLING_ROWS || headerLacksOneName(first))) {
      return Index.NUMBERS;
    }
    return counts && firstNameStandsOut(first) ? Index.DOUBTFUL : Index.NONE;
  }

  private boolean headerShowsIndex(TextLine row) {
    if (titles.isEmpty() || row.beginsWithEmptyCell() || header().delimiter() != row.delimiter()) {
      return false;
    }
    boolean hasSpareCell = row.delimiter() == ' ' || row.cellEnds() > header().cellEnds();
    if (row.isLabelledRow()
        && (firstNameStandsOut(row) || (hasSpareCell && headerLacksOneName(row)))) {
      return true;
    }
    // A label, or the name of its column, may be two words.
    int spare = row.isLabelledRow() ? 1 : 0;
    int unnamed = row.words().size() - header().words().size();
    if (header().beginsWithEmptyCell()) {
      return unnamed >= 1 && unnamed <= 1 + spare;
    }
    String name = header().firstCell();
    int surplus = unnamed + (name.contains(" ") ? 1 : 0);
    return INDEX_NAME.matcher(name).matches()
        && surplus >= 0
        && surplus <= spare
        && (row.delimiter() != ' ' || firstNameStandsOut(row));
  }

  /** As in {@code name,q0,q1,q2}. */
  private boolean firstNameStandsOut(TextLine row) {
    List<String> names = titles.isEmpty() ? List.of() : header().words();
    return names.size() == row.words().size()
        && names.size() > 2
        && !NUMBERED.matcher(names.get(0)).matches()
        && names.stream().skip(1).allMatch(NUMBERED.asMatchPredicate());
  }

  /** As pandas and R print a table: the header has no name over the index, and is aligned. */
  private boolean headerLacksOneName(TextLine row) {
    return !titles.isEmpty()
        && header().words().size() == row.words().size() - 1
        && header().words().size() > 1
        && (header().numbersColumns()
            || (header().text().startsWith(" ") && header().text().length() == row.text().length())
            || header().words().stream().allMatch(NUMBERED.asMatchPredicate()));
  }

  private TextLine header() {
    return titles.get(titles.size() - 1);
  }

  private boolean couldBeARow(TextLine title, int width) {
    List<String> words = title.words();
    if (title.numbersColumns()) {
      int numbers = title.afterName().size();
      return numbers != width && numbers != width + (hasIndex() ? 1 : 0);
    }
    String letters = String.join("", words);
    return (title.bits() > 0 && (2 * title.bits() >= width || words.size() == width))
        || (words.size() == 1 && letters.length() > 1 && TextLine.isPauliText(letters))
        || (letters.length() == width && width > 2 && TYPO.matcher(letters).matches());
  }

  private static boolean putsXFirst(List<String> words, int width) {
    List<String> names = words.subList(Math.max(0, words.size() - width), words.size());
    return names.size() < width
        || !names.stream().allMatch(SIDE_NAME.asMatchPredicate())
        || IntStream.range(0, width)
            .allMatch(
                at -> names.get(at).toLowerCase(Locale.ROOT).startsWith("x") == at < width / 2);
  }
}
