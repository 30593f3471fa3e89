package io.kernelflux.spark;

import static org.apache.spark.sql.types.DataTypes.StringType;

import io.kernelflux.tensor.Complex;
import io.kernelflux.tensor.TensorFiles;
import io.kernelflux.tensor.TensorOp;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/**
 * The tensor pipeline over a Dataset. Immutable and cheap to make. A column of tensors is string or
 * binary, and each cell holds anything that {@link TensorFiles} reads. The {@linkplain
 * io.kernelflux.spark package} tells of devices, cancellation and errors.
 *
 * <pre>{@code
 * Dataset<Row> products = SparkTensors.on(pairs).apply("{\"kind\": \"compose\"}", "a", "b");
 * }</pre>
 */
public final class SparkTensors {
  private final Dataset<?> dataset;

  private SparkTensors(Dataset<?> dataset) {
    this.dataset = dataset;
  }

  public static SparkTensors on(Dataset<?> dataset) {
    return new SparkTensors(dataset);
  }

  /**
   * Adds {@code result}, a tensor as JSON. Rows of the same spaces share one plan on an executor.
   *
   * @param operation the JSON of a {@link TensorOp}, as in an operation file
   * @param operands a column for each operand
   */
  public Dataset<Row> apply(String operation, String... operands) {
    Complex beta = checked(operation, operands).beta();
    if (beta.re() != 0 || beta.im() != 0) {
      throw new IllegalArgumentException("Unless beta is 0 it needs a destination. Use applyTo.");
    }
    return map(operation, Arrays.stream(operands));
  }

  /** Like {@link #apply}, and adds beta times the tensor in the column {@code dst}. */
  public Dataset<Row> applyTo(String dst, String operation, String... operands) {
    checked(operation, operands);
    return map(operation, Stream.concat(Arrays.stream(operands), Stream.of(dst)));
  }

  private static TensorOp checked(String operation, String[] operands) {
    TensorOp op = TensorApplication.parse(operation);
    if (op.operands() != operands.length) {
      throw new IllegalArgumentException(
          "The operation takes %s of tensors, but was given %s."
              .formatted(op.operands() == 1 ? "one column" : "two columns", List.of(operands)));
    }
    return op;
  }

  private Dataset<Row> map(String operation, Stream<String> names) {
    List<InputColumn> inputs = names.map(name -> InputColumn.ofContent(dataset, name)).toList();
    StructType columns = new StructType().add("result", StringType);
    return Partitions.map(dataset, columns, new TensorApplication(operation, inputs));
  }
}
