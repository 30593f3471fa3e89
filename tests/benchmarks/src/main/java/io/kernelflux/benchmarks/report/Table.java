package io.kernelflux.benchmarks.report;

import static java.util.stream.Collectors.joining;

import io.kernelflux.benchmarks.results.Series;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A Markdown table, less the rows and columns in which nothing was measured. */
public final class Table {
  private final String caption;
  private final List<String> header;
  private final List<List<Object>> rows = new ArrayList<>();

  /** The header's parts, like a row's, may be lists of cells. */
  public Table(String caption, Object... header) {
    this.caption = caption;
    this.header = flattened(header).stream().map(Table::text).toList();
  }

  /** A cell is text, a count, a figure, or a series, of which the best and the median show. */
  public Table row(Object... cells) {
    List<Object> row = flattened(cells);
    if (row.size() != header.size()) {
      throw new IllegalArgumentException(row + " does not fit " + header + ".");
    }
    List<Object> figures = row.stream().filter(Table::isFigure).toList();
    if (figures.isEmpty() || !figures.stream().allMatch(Table::isAbsent)) {
      rows.add(row);
    }
    return this;
  }

  /** A cell that shows all digits. */
  public static Object count(double value) {
    return Double.isNaN(value) ? Series.NONE : (int) value;
  }

  /** Empty if no row is left. */
  String markdown() {
    if (rows.isEmpty()) {
      return "";
    }
    int[] columns =
        IntStream.range(0, header.size())
            .filter(column -> !rows.stream().allMatch(row -> isAbsent(row.get(column))))
            .toArray();
    StringJoiner lines = new StringJoiner("\n", caption.isEmpty() ? "" : caption + "\n\n", "");
    lines.add(line(columns, header::get));
    lines.add(line(columns, column -> rows.get(0).get(column) instanceof String ? "---" : "--:"));
    rows.forEach(row -> lines.add(line(columns, column -> text(row.get(column)))));
    return lines.toString();
  }

  private static String line(int[] columns, IntFunction<String> cell) {
    return IntStream.of(columns).mapToObj(cell).collect(joining(" | ", "| ", " |"));
  }

  private static List<Object> flattened(Object[] parts) {
    return Stream.of(parts)
        .<Object>flatMap(part -> part instanceof List<?> list ? list.stream() : Stream.of(part))
        .toList();
  }

  private static boolean isFigure(Object cell) {
    return cell instanceof Series || cell instanceof Double;
  }

  private static boolean isAbsent(Object cell) {
    return text(cell).equals(Numbers.NOT_MEASURED);
  }

  private static String text(Object cell) {
    if (cell instanceof Series series) {
      return series.measured()
          ? Numbers.rounded(series.best()) + " / " + Numbers.rounded(series.median())
          : Numbers.NOT_MEASURED;
    }
    if (cell instanceof Double figure) {
      return Numbers.rounded(figure);
    }
    return cell instanceof Integer count
        ? Numbers.whole(count)
        : cell.toString().replaceAll("\\s*\\R\\s*", " ").replace("|", "\\|");
  }
}
