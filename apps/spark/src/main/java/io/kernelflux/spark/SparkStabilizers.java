package io.kernelflux.spark;

import static org.apache.spark.sql.types.DataTypes.BinaryType;
import static org.apache.spark.sql.types.DataTypes.BooleanType;
import static org.apache.spark.sql.types.DataTypes.IntegerType;
import static org.apache.spark.sql.types.DataTypes.StringType;
import static org.apache.spark.sql.types.DataTypes.createArrayType;

import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Form;
import io.kernelflux.stabilizer.TableauFiles;
import io.kernelflux.stabilizer.TableauFormat;
import io.kernelflux.stabilizer.Validity;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;

/**
 * The stabilizer pipeline over a Dataset. Immutable and cheap to make. A column of tableaux is
 * string or binary, and each cell holds anything that {@link TableauFiles} reads. The {@linkplain
 * io.kernelflux.spark package} tells of devices, cancellation and errors.
 *
 * <pre>{@code
 * Dataset<Row> forms = SparkStabilizers.on(codes).canonicalize("tableau");
 * }</pre>
 */
public final class SparkStabilizers {
  private static final DataType INTEGERS = createArrayType(IntegerType, false);

  private final Dataset<?> dataset;

  private SparkStabilizers(Dataset<?> dataset) {
    this.dataset = dataset;
  }

  public static SparkStabilizers on(Dataset<?> dataset) {
    return new SparkStabilizers(dataset);
  }

  /** The standard form with phases, as Pauli text. */
  public Dataset<Row> canonicalize(String column) {
    return canonicalize(column, CanonicalOptions.defaults());
  }

  /** As Pauli text; see {@link #canonicalize(String, CanonicalOptions, TableauFormat)}. */
  public Dataset<Row> canonicalize(String column, CanonicalOptions options) {
    return canonicalize(column, options, TableauFormat.PAULI);
  }

  /**
   * Adds {@code canonical}, which is a string unless the format is binary, and {@code rank}. For
   * {@link Form#GOTTESMAN} it also adds {@code permutation}: the input's qubit at each position of
   * the result. A result of over 1 GiB is its row's error.
   */
  public Dataset<Row> canonicalize(String column, CanonicalOptions options, TableauFormat format) {
    StructType columns =
        new StructType()
            .add("canonical", format == TableauFormat.BINARY ? BinaryType : StringType)
            .add("rank", IntegerType);
    if (options.form() == Form.GOTTESMAN) {
      columns = columns.add("permutation", INTEGERS);
    }
    return Partitions.map(
        dataset, columns, new Canonicalization(tableaux(column), options, format));
  }

  /**
   * Adds a tableau's {@link Validity}: {@code valid}, {@code verdict} in lower case, {@code rank},
   * and as {@code witness} the rows that show it to be invalid. Being invalid is no error here.
   */
  public Dataset<Row> check(String column) {
    StructType columns =
        new StructType()
            .add("valid", BooleanType)
            .add("verdict", StringType)
            .add("rank", IntegerType)
            .add("witness", INTEGERS);
    return ask(column, columns, state -> state.check().map(SparkStabilizers::cellsOf));
  }

  /** Adds {@code entropy}, in bits, of a set of qubits. An invalid tableau is its row's error. */
  public Dataset<Row> entropy(String column, int... qubits) {
    int[] set = qubits.clone();
    if (Arrays.stream(set).anyMatch(qubit -> qubit < 0)) {
      throw new IllegalArgumentException(
          "Qubits count from 0, but the set is " + Arrays.toString(set) + ".");
    }
    StructType columns = new StructType().add("entropy", IntegerType);
    return ask(column, columns, state -> state.entropy(set).map(List::of));
  }

  private Dataset<Row> ask(String column, StructType columns, TableauOperation.Question question) {
    return Partitions.map(
        dataset, columns, new TableauOperation.Asking(tableaux(column), question));
  }

  private static List<Object> cellsOf(Validity validity) {
    String verdict = validity.verdict().name().toLowerCase(Locale.ROOT);
    return List.of(validity.isValid(), verdict, validity.rank(), validity.rows().toArray());
  }

  private InputColumn tableaux(String column) {
    return InputColumn.ofContent(dataset, column);
  }
}
