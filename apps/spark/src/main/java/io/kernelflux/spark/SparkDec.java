package io.kernelflux.spark;

import static org.apache.spark.sql.types.DataTypes.DoubleType;
import static org.apache.spark.sql.types.DataTypes.createArrayType;

import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Expression;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Mesh;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.TreeMap;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/**
 * Discrete exterior calculus over a Dataset, whose rows hold fields of one mesh. Immutable and
 * cheap to make. The {@linkplain io.kernelflux.spark package} tells of devices, cancellation and
 * errors.
 *
 * <pre>{@code
 * Dataset<Row> rates = SparkDec.on(states).evaluate("laplacian(u)", mesh, Map.of("u", PRIMAL0));
 * }</pre>
 */
public final class SparkDec {
  private final Dataset<?> dataset;
  private final DecOptions options;

  private SparkDec(Dataset<?> dataset, DecOptions options) {
    this.dataset = dataset;
    this.options = options;
  }

  public static SparkDec on(Dataset<?> dataset) {
    return on(dataset, DecOptions.defaults());
  }

  public static SparkDec on(Dataset<?> dataset, DecOptions options) {
    return new SparkDec(dataset, options);
  }

  /** Like {@link #evaluate(Expression, Mesh, Map)}, from text. */
  public Dataset<Row> evaluate(String expression, Mesh mesh, Map<String, FieldType> fields) {
    return evaluate(Expression.parse(expression), mesh, fields);
  }

  /**
   * Adds {@code result}, the expression's values as an array of doubles. The mesh is broadcast. A
   * solve that does not converge is its row's error.
   *
   * @param fields each field's type, by the name of its column, which is an array of numbers in the
   *     order of a {@link Field}
   */
  public Dataset<Row> evaluate(Expression expression, Mesh mesh, Map<String, FieldType> fields) {
    if (fields.isEmpty()) {
      throw new IllegalArgumentException("At least one column must be given as a field.");
    }
    var unused = expression.type(mesh.dimension(), fields);
    Map<InputColumn, FieldType> inputs = new LinkedHashMap<>();
    new TreeMap<>(fields)
        .forEach((name, type) -> inputs.put(InputColumn.ofNumbers(dataset, name), type));
    Broadcast<TravellingMesh> shared =
        JavaSparkContext.fromSparkContext(dataset.sparkSession().sparkContext())
            .broadcast(new TravellingMesh(mesh));
    StructType columns = new StructType().add("result", createArrayType(DoubleType, false));
    return Partitions.map(
        dataset, columns, new FieldEvaluation(shared, expression.toString(), inputs, options));
  }
}
