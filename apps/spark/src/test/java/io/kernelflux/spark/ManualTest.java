package io.kernelflux.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Mesh;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

/** Runs the examples of docs/spark.md. */
class ManualTest {
  @AutoClose private final SparkSession spark = Sessions.local();

  @Test
  void theExamplesRun() {
    String folder = "../../examples/codes";
    Dataset<Row> files = spark.read().format("binaryFile").load(folder);
    Dataset<Row> forms = SparkStabilizers.on(files).canonicalize("content");
    List<Row> ranks = forms.where("error IS NULL").select("path", "rank").collectAsList();

    assertThat(ranks)
        .filteredOn(row -> row.getString(0).endsWith("steane.txt"))
        .map(row -> row.getInt(1))
        .containsExactly(6);

    Dataset<Row> states = spark.sql("SELECT array(1, 4, 9) AS u");
    Dataset<Row> slopes =
        SparkDec.on(states).evaluate("d(u)", Mesh.line(2, 1), Map.of("u", FieldType.PRIMAL0));

    assertThat(slopes.first().getList(1)).containsExactly(3.0, 5.0);
  }
}
