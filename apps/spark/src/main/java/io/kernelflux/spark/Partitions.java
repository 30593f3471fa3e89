package io.kernelflux.spark;

import static org.apache.spark.sql.types.DataTypes.StringType;

import java.util.Arrays;
import org.apache.spark.TaskContext;
import org.apache.spark.api.java.function.MapPartitionsFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Encoders;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Turns an operation on rows into a transformation of a Dataset. */
final class Partitions {
  private Partitions() {}

  /** Adds the operation's columns, and one for the error. */
  static Dataset<Row> map(Dataset<?> dataset, StructType columns, RowOperation<?, ?> operation) {
    int width = columns.length();
    StructType schema = dataset.schema();
    for (StructField added : columns.add("error", StringType).fields()) {
      if (Arrays.stream(schema.fieldNames()).anyMatch(added.name()::equalsIgnoreCase)) {
        throw new IllegalArgumentException(
            "This adds a column \"%s\", but the Dataset has one already. Rename or drop it first."
                .formatted(added.name()));
      }
      schema = schema.add(added);
    }
    MapPartitionsFunction<Row, Row> onExecutor =
        rows -> new TaskRows<>(rows, operation, width, TaskDevice.of(TaskContext.get()));
    return dataset.toDF().mapPartitions(onExecutor, Encoders.row(schema));
  }
}
