package io.kernelflux.spark;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.Device;
import io.kernelflux.Devices;
import io.kernelflux.qec.Experiment;
import io.kernelflux.qec.Tally;
import io.kernelflux.qec.TallyCollector;
import io.kernelflux.stabilizer.Circuit;
import java.util.List;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;

class SparkQecTest {
  private static final String COIN = "X_ERROR(0.1) 0\nM 0\nOBSERVABLE_INCLUDE(0) rec[-1]";

  @AutoClose private static final SparkSession SPARK = Sessions.local();

  @Test
  void countsAsACollectorDoesAndNamesWhatIsWrongWithARow() {
    List<Row> circuits =
        List.of(RowFactory.create("d=1.stim", COIN), RowFactory.create("bare.stim", "M 0"));
    List<Row> rows =
        SparkQec.on(SPARK.createDataFrame(circuits, StructType.fromDDL("path string, text string")))
            .collect("path", "text", row -> collector())
            .selectExpr("shots", "strong_id", "custom_counts.unconverged", "error")
            .collectAsList();

    List<Experiment> same = List.of(Experiment.named("d=1.stim", Circuit.parse(COIN)));
    Tally direct =
        Mono.usingWhen(
                Devices.open("jvm"),
                device -> collector().collect(device, same).last(),
                Device::close)
            .blockOptional()
            .orElseThrow()
            .tallies()
            .get(0);
    assertThat(rows.get(0))
        .isEqualTo(RowFactory.create(direct.shots(), direct.strongId(), 0L, null));
    assertThat(rows.get(1).getString(3)).startsWith("bare.stim: The circuit has no observable");
  }

  private static TallyCollector collector() {
    return TallyCollector.untilErrors(20).withSeed(1);
  }
}
