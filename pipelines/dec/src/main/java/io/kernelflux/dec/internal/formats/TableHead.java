package io.kernelflux.dec.internal.formats;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * What the start of a field's text says about the rest.
 *
 * @param lines how many lines come before the values: titles, a header, a Markdown fence
 * @param indexed whether each row starts with its number, as pandas and R write it
 * @param axes the letters x, y and z in the order of a vector's columns
 */
record TableHead(int lines, boolean indexed, String axes) {
  static final String SEPARATORS = ",;|[]()\"";

  private static final int ROWS_SAMPLED = 100;
  private static final int MAX_NAMES_LENGTH = 200;
  private static final Pattern GAP = Pattern.compile("[\\s\\x1A,;|\\[\\]()\"]+");
  private static final Pattern NUMBER =
      Pattern.compile("(?i)[-+]?((\\d++\\.?+\\d*+|\\.\\d++)([ed][-+]?\\d++)?|nan|inf|infinity)");
  private static final Pattern RULE = Pattern.compile("\\s*(```.*|~~~.*|[-=:|+\\s]*)");
  private static final Pattern EMPTY_FIRST_CELL = Pattern.compile("\\s*+(\"\"|\\|)?+\\s*[,;|].*");
  private static final Pattern INDEX_NAME =
      Pattern.compile(
          "(?i)(index|idx|id|i|n|no|nr|row|unnamed:|(vertex|node|point|edge|face|cell)(_?id)?)");
  private static final String XYZ = "xyz";
  private static final Pattern AXES =
      Pattern.compile("(?:.* )?(\\S*)([xyz])(\\S*) \\1(?!\\2)([xyz])\\3 \\1(?!\\2|\\4)([xyz])\\3");
  private static final Pattern JOINED_DIGITS = Pattern.compile("\\d,\\d");

  /** Judges the first lines of a text that has {@code width} values to an entry. */
  static TableHead of(List<String> start, int width) {
    String header = "";
    int skipped = 0;
    for (; skipped < start.size(); skipped++) {
      String line = start.get(skipped);
      boolean headed = EMPTY_FIRST_CELL.matcher(header).matches();
      if (isData(line)
          ? headed || !namesColumns(line, dataRows(start, skipped + 1, 1), width)
          : skipped + 1 < start.size() && isDamagedRow(line, start.get(skipped + 1))) {
        break;
      }
      header = cells(line).isEmpty() || RULE.matcher(line).matches() ? header : line;
    }
    if (skipped == start.size()) {
      return new TableHead(
          0, false, XYZ); // With no values in sight, the first word gets the blame.
    }
    List<String> rows =
        Stream.concat(
                Stream.of(start.get(skipped)), dataRows(start, skipped + 1, ROWS_SAMPLED).stream())
            .toList();
    return new TableHead(skipped, hasIndex(header, rows, width), axesOf(header));
  }

  /** Whether the line has numbers, and nothing else. */
  static boolean isData(String line) {
    List<String> cells = cells(line);
    return !cells.isEmpty() && cells.stream().allMatch(NUMBER.asMatchPredicate());
  }

  /** A row with a bad cell is no title, and must get an error that shows the cell. */
  private static boolean isDamagedRow(String line, String next) {
    return cells(line).size() == cells(next).size()
        && isMostlyNumbers(line)
        && isMostlyNumbers(next);
  }

  private static boolean isMostlyNumbers(String line) {
    List<String> cells = cells(line);
    return 2 * cells.stream().filter(NUMBER.asMatchPredicate()).count() > cells.size()
        || (!cells.isEmpty() && NUMBER.matcher(cells.get(0)).matches());
  }

  /** Finds the order in names that differ only in their axis, such as {@code vz, vy, vx}. */
  private static String axesOf(String header) {
    String names = String.join(" ", cells(header)).toLowerCase(Locale.ROOT);
    Matcher axes = AXES.matcher(names);
    return names.length() <= MAX_NAMES_LENGTH && axes.matches()
        ? axes.group(2) + axes.group(4) + axes.group(5)
        : XYZ;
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
    boolean named = names.size() > 1 && INDEX_NAME.matcher(names.get(0)).matches();
    if (named && first.size() == width + 1) {
      return true;
    }
    boolean counts =
        rows.size() > 1
            && IntStream.range(0, rows.size())
                .allMatch(row -> cells(rows.get(row)).get(0).equals("" + (row + startOf(first))));
    if (!counts) {
      return false;
    }
    if (named && names.size() == first.size()) {
      return true;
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
