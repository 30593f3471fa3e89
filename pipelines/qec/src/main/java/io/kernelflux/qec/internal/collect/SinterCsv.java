package io.kernelflux.qec.internal.collect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.LineDelimiter;
import io.kernelflux.FileFormatException;
import io.kernelflux.files.Decoding;
import io.kernelflux.qec.Tally;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** The text of sinter's CSV. Sinter pads its cells with blanks, and once had no custom counts. */
public final class SinterCsv {
  public static final String HEADER =
      "shots,errors,discards,seconds,decoder,strong_id,json_metadata,custom_counts";

  private static final List<String> COLUMNS = List.of(HEADER.split(",", -1));
  private static final List<String> REQUIRED = COLUMNS.subList(0, COLUMNS.size() - 1);

  private SinterCsv() {}

  /** One line, with its line break. */
  public static String lineOf(Tally tally) {
    StringWriter line = new StringWriter();
    CsvWriter.builder()
        .lineDelimiter(LineDelimiter.LF)
        .bufferSize(0)
        .build(line)
        .writeRecord(
            Long.toString(tally.shots()),
            Long.toString(tally.errors()),
            Long.toString(tally.discards()),
            String.format(Locale.ROOT, "%.3f", tally.seconds()),
            tally.decoder(),
            tally.strongId(),
            tally.metadata(),
            FlatJson.write(tally.counts()));
    return line.toString();
  }

  /** Adds up the rows of each experiment, by strong id. Files may have been concatenated. */
  public static Map<String, Tally> read(InputStream in, String name) throws IOException {
    Map<String, Tally> totals = new LinkedHashMap<>();
    List<String> header = List.of();
    long line = 1;
    try (CsvReader<CsvRecord> rows =
        CsvReader.builder()
            .allowMissingFields(true)
            .allowExtraFields(true)
            .ofCsvRecord(new InputStreamReader(Decoding.utf8(in), UTF_8))) {
      for (CsvRecord row : rows) {
        line = row.getStartingLineNumber();
        List<String> cells = row.getFields().stream().map(String::strip).toList();
        if (cells.containsAll(REQUIRED)) {
          header = cells;
        } else if (!cells.stream().allMatch(String::isEmpty)) {
          Tally tally = tallyOf(header, cells);
          totals.merge(tally.strongId(), tally, Tally::plus);
        }
      }
    } catch (IllegalArgumentException | CsvParseException bad) {
      throw new FileFormatException(name, line, 0, String.valueOf(bad.getMessage()));
    } catch (UncheckedIOException unreadable) {
      throw requireNonNull(unreadable.getCause());
    }
    return totals;
  }

  private static Tally tallyOf(List<String> header, List<String> cells) {
    if (header.isEmpty()) {
      throw new IllegalArgumentException("sinter's CSV begins with the line " + HEADER + ".");
    }
    if (cells.size() != header.size()) {
      throw new IllegalArgumentException(
          "this row has %d cells, but the header has %d.".formatted(cells.size(), header.size()));
    }
    UnaryOperator<String> cell =
        name -> header.contains(name) ? cells.get(header.indexOf(name)) : "";
    if (cell.apply("strong_id").isEmpty()) {
      throw new IllegalArgumentException("this row has no strong_id to tell its experiment by.");
    }
    Map<String, Long> counts = new HashMap<>();
    FlatJson.read(cell.apply("custom_counts"))
        .forEach((name, count) -> counts.put(name, number(name, count.toString(), Long::valueOf)));
    Map<String, Object> unused = FlatJson.read(cell.apply("json_metadata"));
    return new Tally(
        number("shots", cell.apply("shots"), Long::valueOf),
        number("errors", cell.apply("errors"), Long::valueOf),
        number("discards", cell.apply("discards"), Long::valueOf),
        number("seconds", cell.apply("seconds"), Double::valueOf),
        cell.apply("decoder"),
        cell.apply("strong_id"),
        cell.apply("json_metadata"),
        counts);
  }

  private static <N> N number(String name, String text, Function<String, N> parser) {
    try {
      return parser.apply(text);
    } catch (NumberFormatException notANumber) {
      throw new IllegalArgumentException(
          "'%s' is no number of %s.".formatted(text, name), notANumber);
    }
  }
}
