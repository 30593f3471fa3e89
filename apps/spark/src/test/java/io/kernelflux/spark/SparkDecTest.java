package io.kernelflux.spark;

import static io.kernelflux.spark.Sessions.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.Devices;
import io.kernelflux.dec.Dec;
import io.kernelflux.dec.DecOptions;
import io.kernelflux.dec.Dual;
import io.kernelflux.dec.ExpressionException;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.FieldType;
import io.kernelflux.dec.Hodge;
import io.kernelflux.dec.Mesh;
import io.kernelflux.dec.Precision;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;

class SparkDecTest {
  private static final Map<String, FieldType> U = Map.of("u", FieldType.PRIMAL0);
  private static final Mesh SPHERE = Mesh.icosphere(1);
  private static final Field WAVE = Field.atVertices(SPHERE, (x, y, z) -> Math.sin(3 * x + y));

  @AutoClose private static final SparkSession SPARK = Sessions.local();

  @Test
  void evaluatesEachRowAndNamesWhatIsWrongWithOne() {
    Dataset<Row> states =
        SPARK.sql("VALUES (array(1, 4, 9)), (array(1, 4)), (array(1, null, 9)), (null) AS t(u)");

    List<Row> rows = SparkDec.on(states).evaluate("d(u)", Mesh.line(2, 1), U).collectAsList();

    assertThat(rows.get(0).getList(1)).containsExactly(3.0, 5.0);
    assertThat(rows.get(1).getString(2)).startsWith("u: ").contains("3 values", "2 were given");
    assertThat(rows.get(2).getString(2)).isEqualTo("u: element 1 is null.");
    assertThat(rows.get(3).getString(2)).isEqualTo("u: the value is null.");
  }

  @Test
  void followsTheOptions() {
    DecOptions options =
        DecOptions.defaults()
            .withDual(Dual.CIRCUMCENTRIC)
            .withHodge(Hodge.DIAGONAL)
            .withPrecision(Precision.SINGLE)
            .withSolverTolerance(1e-2);
    Field expected =
        Dec.on(Devices.jvm(), options).evaluate("poisson(f)", Map.of("f", WAVE)).block();

    assertThat(poisson(options).getList(1))
        .isEqualTo(Arrays.stream(expected.values()).boxed().toList());
  }

  @Test
  void aSolveThatDoesNotConvergeIsItsRowsError() {
    Row row = poisson(DecOptions.defaults().withSolverIterations(1));

    assertThat(row.get(1)).isNull();
    assertThat(row.getString(2)).contains("1 iteration");
  }

  @Test
  void refusesAnIllTypedExpressionBeforeAnyJob() {
    SparkDec dec = SparkDec.on(table(SPARK, "u array<double>", List.of()));

    assertThatThrownBy(() -> dec.evaluate("u + d(u)", SPHERE, U))
        .isInstanceOf(ExpressionException.class);
  }

  @Test
  void aMeshArrivesWithItsNumberingAndOrientation() throws Exception {
    Mesh backwards = Mesh.of(1, new double[] {0, 0, 0, 1, 0, 0, 2, 0, 0}, new int[] {2, 1, 1, 0});
    for (Mesh sent : List.of(backwards, SPHERE, Mesh.box(2, 1, 1))) {
      ByteArrayOutputStream bytes = new ByteArrayOutputStream();
      try (ObjectOutputStream out = new ObjectOutputStream(bytes)) {
        out.writeObject(new TravellingMesh(sent));
      }
      ObjectInputStream in = new ObjectInputStream(new ByteArrayInputStream(bytes.toByteArray()));
      Mesh arrived = ((TravellingMesh) in.readObject()).mesh();

      int top = sent.dimension();
      assertThat(arrived).isNotSameAs(sent);
      assertThat(arrived.points()).isEqualTo(sent.points());
      assertThat(arrived.simplices(top)).isEqualTo(sent.simplices(top));
      assertThat(IntStream.range(0, sent.count(top)))
          .allMatch(c -> arrived.sign(c) == sent.sign(c));
    }
  }

  private static Row poisson(DecOptions options) {
    Dataset<Row> sources = table(SPARK, "u array<double>", List.of(WAVE.values()));
    return SparkDec.on(sources, options).evaluate("poisson(u)", SPHERE, U).first();
  }
}
