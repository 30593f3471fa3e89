package io.kernelflux.cli.common;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.Stream;

/** Renders rows with the same fields as aligned text under a heading, with numbers to the right. */
public final class Table {
  private static final String GAP = "  ";

  private Table() {}

  /** Needs at least one row. */
  public static String of(List<Fields> rows) {
    List<Column> columns =
        rows.get(0).asMap().keySet().stream().map(name -> Column.of(name, rows)).toList();
    StringBuilder text = new StringBuilder();
    for (int line = 0; line <= rows.size(); line++) {
      text.append(line(columns, line)).append('\n');
    }
    return text.toString();
  }

  private static String line(List<Column> columns, int line) {
    return columns.stream()
        .map(column -> column.padded(line))
        .collect(joining(GAP))
        .stripTrailing();
  }

  private record Column(List<String> cells, int width, boolean numeric) {
    static Column of(String name, List<Fields> rows) {
      List<Object> values = rows.stream().map(row -> row.asMap().getOrDefault(name, "")).toList();
      List<String> cells =
          Stream.concat(Stream.of(name), values.stream().map(String::valueOf)).toList();
      int width = cells.stream().mapToInt(String::length).max().orElseThrow();
      return new Column(cells, width, values.get(0) instanceof Number);
    }

    String padded(int line) {
      String cell = cells.get(line);
      String padding = " ".repeat(width - cell.length());
      return numeric ? padding + cell : cell + padding;
    }
  }
}
