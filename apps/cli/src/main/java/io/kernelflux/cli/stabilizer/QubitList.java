package io.kernelflux.cli.stabilizer;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Qubits as {@code 0-9,12}. Ranges stay ranges until they are known to fit a tableau. */
final class QubitList {
  private static final Pattern ITEM = Pattern.compile("(\\d{1,18})(?:-(\\d{1,18}))?");

  private record Range(long first, long last) {}

  private final List<Range> ranges = new ArrayList<>();

  private QubitList(String text) {
    String items = text.strip().replaceAll("\\s*-\\s*", "-");
    for (String item :
        Pattern.compile("[,\\s]+").splitAsStream(items).filter(part -> !part.isEmpty()).toList()) {
      Matcher ends = ITEM.matcher(item);
      if (!ends.matches()) {
        throw new TypeConversionException(
            "'" + item + "' is neither a qubit nor a range such as 0-9");
      }
      long first = Long.parseLong(ends.group(1));
      long last = ends.group(2) == null ? first : Long.parseLong(ends.group(2));
      if (last < first) {
        throw new TypeConversionException("the range '" + item + "' runs backwards");
      }
      ranges.add(new Range(first, last));
    }
    if (ranges.isEmpty()) {
      throw new TypeConversionException("the list names no qubit");
    }
  }

  /** The qubits in the order written, each once. */
  int[] within(int qubits) {
    for (Range range : ranges) {
      if (range.last() >= qubits) {
        throw new IllegalArgumentException(
            "--qubits names qubit %s, but the tableau has qubits 0 to %s."
                .formatted(range.last(), qubits - 1));
      }
    }
    return ranges.stream()
        .flatMapToInt(range -> IntStream.rangeClosed((int) range.first(), (int) range.last()))
        .distinct()
        .toArray();
  }

  @Override
  public String toString() {
    return ranges.toString();
  }

  static final class Converter implements ITypeConverter<QubitList> {
    @Override
    public QubitList convert(String text) {
      return new QubitList(text);
    }
  }
}
