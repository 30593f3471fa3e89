package io.kernelflux.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.apache.spark.sql.types.DataTypes.BinaryType;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.io.Serializable;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.ArrayType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.NumericType;
import org.jspecify.annotations.Nullable;

/** A column that an operation reads. Its type is checked on the driver, and its cells in tasks. */
record InputColumn(String name, int index) implements Serializable {
  /** A column of text, or of the bytes of files. */
  static InputColumn ofContent(Dataset<?> dataset, String name) {
    return find(
        dataset,
        name,
        "string or binary",
        type -> type.typeName().startsWith("string") || type.equals(BinaryType));
  }

  static InputColumn ofNumbers(Dataset<?> dataset, String name) {
    return find(
        dataset,
        name,
        "an array of numbers",
        type -> type instanceof ArrayType array && array.elementType() instanceof NumericType);
  }

  Object cell(Row row) {
    if (row.isNullAt(index)) {
      throw isNull("the value");
    }
    return row.get(index);
  }

  InputStream content(Row row) {
    Object cell = cell(row);
    return new ByteArrayInputStream(
        cell instanceof String text ? text.getBytes(UTF_8) : (byte[]) cell);
  }

  String text(Row row) {
    Object cell = cell(row);
    return cell instanceof String text ? text : new String((byte[]) cell, UTF_8);
  }

  double[] numbers(Row row) {
    Object unused = cell(row); // It refuses a null.
    List<@Nullable Number> elements = row.getList(index);
    double[] numbers = new double[elements.size()];
    int next = 0;
    for (Number element : elements) {
      if (element == null) {
        throw isNull("element " + next);
      }
      numbers[next++] = element.doubleValue();
    }
    return numbers;
  }

  private IllegalArgumentException isNull(String what) {
    return new IllegalArgumentException(name + ": " + what + " is null.");
  }

  private static InputColumn find(
      Dataset<?> dataset, String name, String wanted, Predicate<DataType> fits) {
    List<String> names = List.of(dataset.columns());
    // As in Spark, letter case matters only where it tells two columns apart.
    Predicate<String> isNamed = names.contains(name) ? name::equals : name::equalsIgnoreCase;
    int[] found =
        IntStream.range(0, names.size()).filter(i -> isNamed.test(names.get(i))).toArray();
    if (found.length != 1) {
      throw new IllegalArgumentException(
          "Exactly one column must be named \"%s\", but the columns are %s."
              .formatted(name, names));
    }
    DataType type = dataset.schema().apply(found[0]).dataType();
    if (!fits.test(type)) {
      throw new IllegalArgumentException(
          "Column \"%s\" must be %s, but is %s.".formatted(name, wanted, type.simpleString()));
    }
    return new InputColumn(name, found[0]);
  }
}
