package io.kernelflux.spark;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;

/** Spark sessions that listen on loopback only. */
final class Sessions {
  private static final String LOOPBACK = "127.0.0.1";

  private Sessions() {}

  static SparkSession local() {
    return builder("local[2]").getOrCreate();
  }

  static SparkSession.Builder builder(String master) {
    assertThat(System.getenv("SPARK_LOCAL_IP"))
        .as("SPARK_LOCAL_IP, as in the pom")
        .isEqualTo(LOOPBACK);
    return SparkSession.builder()
        .master(master)
        .config("spark.driver.host", LOOPBACK)
        .config("spark.driver.bindAddress", LOOPBACK)
        .config("spark.ui.enabled", false)
        .config("spark.sql.warehouse.dir", home().resolve("warehouse").toString());
  }

  static Path home() {
    return Path.of(System.getenv("SPARK_HOME"));
  }

  /** Rows of one column. */
  static Dataset<Row> table(SparkSession spark, String schema, List<?> cells) {
    List<Row> rows = cells.stream().map(cell -> RowFactory.create(new Object[] {cell})).toList();
    return spark.createDataFrame(rows, StructType.fromDDL(schema));
  }
}
