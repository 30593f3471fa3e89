package io.kernelflux.dec.internal.formats;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * What the start of a field's text says about the rest.
 *
 * @param lines how many lines come before the values: titles, a header, a Markdown fence
 * @param indexed whether each row starts with its number, as pandas and R write it
 */
record TableHead(int lines, boolean indexed) {
  static final String SEPARATORS = ",;|[]()\"";

  private static final int ROWS_SAMPLED = 100;
  private static final Pattern GAP = Pattern.compile("[\\s\\x1A,;|\\[\\]()\"]+");
  private static final Pattern NUMBER =
      Pattern.compile("(?i)[-+]?((\\d++\\.?+\\d*+|\\.\\d++)([ed][-+]?\\d++)?|nan|inf|infinity)");
  private static final Pattern RULE = Pattern.compile("\\s*(```.*|~~~.*|[-=:|+\\s]*)");
  private static final Pattern EMPTY_FIRST_CELL = Pattern.compile("\\s*+(\"\"|\\|)?+\\s*[,;|].*");
  private static final Pattern INDEX_NAME =
      Pattern.compile(
          "(?i)(index|idx|id|i|n|no|nr|row|unnamed:|(vertex|node|point|edge|face|cell)(_?id)?)");
  private static final Pattern JOINED_DIGITS = Pattern.compile("\\d,\\d");

  /** Judges the first lines of a text that has {@code width} values to an entry. */
  static TableHead of(List<String> start, int width) {
    String header = "";
    int skipped = 0;
    for (; skipped < start.size(); skipped++) {
      String line = start.get(skipped);
      boolean headed = EMPTY_FIRST_CELL.matcher(header).matches();
      if (isData(line) && (headed || !namesColumns(line, dataRows(start, skipped + 1, 1), width))) {
        break;
      }
      header = cells(line).isEmpty() || RULE.matcher(line).matches() ? header : line;
    }
    List<String> rows = dataRows(start, skipped, ROWS_SAMPLED);
    // With no values in sight, the first word is better blamed than passed over.
    return rows.isEmpty()
        ? new TableHead(0, false)
        : new TableHead(skipped, hasIndex(header, rows, width));
  }

  /** Whether the line has numbers, and nothing else. */
  static boolean isData(String line) {
    List<String> cells = cells(line);
    return !cells.isEmpty() && cells.stream().allMatch(NUMBER.asMatchPredicate());
  }

  /** Pandas names columns 0, 1, 2. That cannot be data if the rows below have an index as well. */
  private static boolean namesColumns(String line, List<String> next, int width) {
    return cells(line).equals(IntStream.range(0, width).mapToObj(Integer::toString).toList())
        && !next.isEmpty()
        && cells(next.get(0)).size() == width + 1;
  }

  private static boolean hasIndex(String header, List<String> rows, int width) {
    List<String> names = cells(header);
    List<String> first = cells(rows.get(0));
    if (EMPTY_FIRST_CELL.matcher(header).matches()) {
      return !EMPTY_FIRST_CELL.matcher(rows.get(0)).matches();
    }
    if (names.size() > 1 && INDEX_NAME.matcher(names.get(0)).matches() && first.size() > 1) {
      return names.size() == first.size() || first.size() == width + 1;
    }
    boolean counts =
        rows.size() > 1
            && IntStream.range(0, rows.size())
                .allMatch(row -> cells(rows.get(row)).get(0).equals("" + (row + startOf(first))));
    if (!counts) {
      return false;
    }
    // A printed table leaves its index unnamed. Without this, x and y would pass for y and z.
    if (first.size() == width && width > 1 && names.size() == width - 1) {
      return names.stream().allMatch(name -> name.length() <= 2);
    }
    boolean commasMayBeDecimal =
        rows.stream().allMatch(JOINED_DIGITS.asPredicate())
            && rows.stream().noneMatch(row -> row.contains("."));
    return first.size() == width + 1 && names.size() != width + 1 && !commasMayBeDecimal;
  }

  private static int startOf(List<String> firstRow) {
    return firstRow.get(0).equals("1") ? 1 : 0;
  }

  private static List<String> dataRows(List<String> lines, int from, int most) {
    return lines.stream().skip(from).filter(TableHead::isData).limit(most).toList();
  }

  private static List<String> cells(String line) {
    String content = line.contains("#") ? line.substring(0, line.indexOf('#')) : line;
    return GAP.splitAsStream(content)
        .filter(cell -> !cell.isEmpty() && !cell.equals("\\"))
        .toList();
  }
}
