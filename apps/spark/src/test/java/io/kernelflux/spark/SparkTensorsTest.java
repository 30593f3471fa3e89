package io.kernelflux.spark;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.Devices;
import io.kernelflux.FileFormatException;
import io.kernelflux.tensor.SymmetricTensor;
import io.kernelflux.tensor.TensorOp;
import io.kernelflux.tensor.Tensors;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.types.StructType;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SparkTensorsTest {
  private static final String COMPOSE = "{\"kind\": \"compose\"}";
  private static final String ADD_TO =
      "{\"kind\": \"permute\", \"codomain\": [1, 0], \"domain\": [2, 3], \"beta\": 2}";
  private static final SymmetricTensor A = Texts.randomTensor(1);
  private static final SymmetricTensor B = Texts.randomTensor(2);

  @AutoClose private static final SparkSession SPARK = Sessions.local();
  private static final Tensors DIRECT = Tensors.on(Devices.jvm());

  @Test
  void appliesAnOperationAndNamesWhatIsWrongWithARow() {
    SymmetricTensor otherSpace =
        DIRECT.apply(TensorOp.repartition(1), B).blockOptional().orElseThrow();

    List<Row> rows =
        on(Texts.of(B), "{\"symmetry\": ", Texts.of(otherSpace))
            .apply(COMPOSE, "a", "b")
            .select("result", "error")
            .collectAsList();

    String product = Texts.of(DIRECT.apply(TensorOp.compose(), A, B).block());
    assertThat(rows).map(row -> row.get(0)).containsExactly(product, null, null);
    assertThat(rows.get(0).get(1)).isNull();
    assertThat(rows.get(1).getString(1)).startsWith("b:1:");
    assertThat(rows.get(2).getString(1)).contains("domain");
  }

  @Test
  void addsToADestination() {
    TensorOp op = TensorOp.permute(List.of(1, 0), List.of(2, 3)).withBeta(2);

    Row row = on(Texts.of(B)).applyTo("b", ADD_TO, "a").select("result").first();

    assertThat(row.getString(0)).isEqualTo(Texts.of(DIRECT.applyTo(B, op, A).block()));
  }

  @Test
  void refusesAnUnfitOperationBeforeAnyJob() {
    assertThatThrownBy(() -> on().apply("{", "a")).isInstanceOf(FileFormatException.class);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> on().apply(COMPOSE, "a"))
        .withMessageContaining("two columns");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> on().apply(ADD_TO, "a"))
        .withMessageContaining("applyTo");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> on().apply("{\"kind\": \"dense\"}", "a"))
        .withMessageContaining("must give a tensor");
  }

  private static SparkTensors on(String... seconds) {
    List<Row> rows = Stream.of(seconds).map(b -> RowFactory.create(Texts.of(A), b)).toList();
    return SparkTensors.on(SPARK.createDataFrame(rows, StructType.fromDDL("a string, b string")));
  }
}
