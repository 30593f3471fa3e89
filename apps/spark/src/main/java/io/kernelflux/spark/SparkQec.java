package io.kernelflux.spark;

import io.kernelflux.qec.Experiment;
import io.kernelflux.qec.Tally;
import io.kernelflux.qec.TallyCollector;
import org.apache.spark.api.java.function.MapFunction;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.types.StructType;

/**
 * Error correction over a Dataset. Immutable and cheap to make. The {@linkplain io.kernelflux.spark
 * package} tells of devices, cancellation and errors.
 *
 * <pre>{@code
 * Dataset<Row> tallies =
 *     SparkQec.on(files).collect("path", "content", row -> TallyCollector.untilShots(1_000_000));
 * }</pre>
 */
public final class SparkQec {
  private static final StructType SINTERS_COLUMNS =
      StructType.fromDDL(
          "shots bigint, errors bigint, discards bigint, seconds double, decoder string,"
              + " strong_id string, json_metadata string, custom_counts map<string, bigint>");

  private final Dataset<?> dataset;

  private SparkQec(Dataset<?> dataset) {
    this.dataset = dataset;
  }

  public static SparkQec on(Dataset<?> dataset) {
    return new SparkQec(dataset);
  }

  /**
   * Collects each row's experiment, and adds its {@link Tally} as the columns of sinter's CSV. To
   * spread one circuit over many tasks, repeat its row, give each a seed of its own or none, and
   * add up the rows of each {@code strong_id}.
   *
   * @param nameColumn a file's name, which gives the {@linkplain Experiment#named metadata}
   * @param circuitColumn string or binary, in Stim's text
   * @param collector makes a row's limits and settings, in its task
   */
  public Dataset<Row> collect(
      String nameColumn, String circuitColumn, MapFunction<Row, TallyCollector> collector) {
    return Partitions.map(
        dataset,
        SINTERS_COLUMNS,
        new Collecting(
            InputColumn.ofContent(dataset, nameColumn),
            InputColumn.ofContent(dataset, circuitColumn),
            collector));
  }
}
