package io.kernelflux.spark;

import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Form;
import io.kernelflux.stabilizer.TableauFiles;
import io.kernelflux.stabilizer.TableauFormat;
import io.kernelflux.stabilizer.Validity;
import java.util.Arrays;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;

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
    return Partitions.map(dataset, new Canonicalization(tableaux(column), options, format));
  }

  /**
   * Adds a tableau's {@link Validity}: {@code valid}, {@code verdict} in lower case, {@code rank},
   * and as {@code witness} the rows that show it to be invalid. Being invalid is no error here.
   */
  public Dataset<Row> check(String column) {
    return Partitions.map(dataset, new TableauOperation.Check(tableaux(column)));
  }

  /** Adds {@code entropy}, in bits, of a set of qubits. An invalid tableau is its row's error. */
  public Dataset<Row> entropy(String column, int... qubits) {
    List<Integer> set = Arrays.stream(qubits).boxed().toList();
    if (set.stream().anyMatch(qubit -> qubit < 0)) {
      throw new IllegalArgumentException("Qubits count from 0, but the set is " + set + ".");
    }
    return Partitions.map(dataset, new TableauOperation.Entropy(tableaux(column), set));
  }

  private InputColumn tableaux(String column) {
    return InputColumn.ofContent(dataset, column);
  }
}
