package io.kernelflux.spark;

import static io.kernelflux.spark.Sessions.table;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.Devices;
import io.kernelflux.LoopStrategy;
import io.kernelflux.stabilizer.CanonicalOptions;
import io.kernelflux.stabilizer.Form;
import io.kernelflux.stabilizer.Stabilizers;
import io.kernelflux.stabilizer.Tableau;
import io.kernelflux.stabilizer.TableauFormat;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.RowFactory;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SparkStabilizersTest {
  @AutoClose private static final SparkSession SPARK = Sessions.local();
  private static final Stabilizers DIRECT = Stabilizers.on(Devices.jvm());

  @Test
  void addsColumnsAndKeepsTheRest() {
    Dataset<Row> codes =
        SPARK.sql("SELECT * FROM VALUES ('bell', 'ZZ XX'), ('typo', 'XX\nZQ') AS t(name, tableau)");

    Dataset<Row> forms = SparkStabilizers.on(codes).canonicalize("tableau");

    assertThat(forms.columns()).containsExactly("name", "tableau", "canonical", "rank", "error");
    List<Row> rows = forms.collectAsList();
    assertThat(rows.get(0)).isEqualTo(RowFactory.create("bell", "ZZ XX", "+XX\n+ZZ\n", 2, null));
    assertThat(rows.get(1).isNullAt(2) && rows.get(1).isNullAt(3)).isTrue();
    assertThat(rows.get(1).getString(4)).startsWith("tableau:2:2: unknown letter 'Q'");
  }

  @Test
  void badRowsLeaveTheirNeighboursAlone() {
    CanonicalOptions overQubit2 = CanonicalOptions.defaults().withForm(Form.RREF).withQubits(2);

    List<Row> rows =
        on("__X", null, "", "XX", "0 0 0 0 0 1").canonicalize("T", overQubit2).collectAsList();

    assertThat(rows).map(row -> row.get(1)).containsExactly("+__X\n", null, null, null, "+__Z\n");
    assertThat(rows.get(1).getString(3)).isEqualTo("T: the value is null.");
    assertThat(rows.get(2).getString(3)).contains("no rows");
    assertThat(rows.get(3).getString(3)).containsIgnoringCase("qubit 2");
  }

  @ParameterizedTest
  @EnumSource(Form.class)
  void agreesWithTheLibraryOnSmallAndLargeTableaux(Form form) {
    CanonicalOptions options =
        CanonicalOptions.defaults().withForm(form).withPhases(form != Form.RREF);
    List<Tableau> tableaux = Stream.of(3, 300, 65).map(n -> Tableau.random(n, n)).toList();
    List<byte[]> files = tableaux.stream().map(t -> Texts.bytes(t, TableauFormat.BINARY)).toList();

    List<Row> rows =
        SparkStabilizers.on(table(SPARK, "t binary", files))
            .canonicalize("t", options, TableauFormat.BINARY)
            .collectAsList();

    for (int i = 0; i < tableaux.size(); i++) {
      Tableau expected = DIRECT.canonicalize(tableaux.get(i), options).block().tableau();
      assertThat(rows.get(i).get(1)).isEqualTo(Texts.bytes(expected, TableauFormat.BINARY));
    }
  }

  @Test
  void spellsSmallAndLargeResultsAlike() {
    Tableau small = Tableau.random(64, 1);
    Tableau large = Tableau.random(65, 1);

    assertThat(on(Texts.of(small), Texts.of(large)).canonicalize("t").collectAsList())
        .map(row -> row.getString(1))
        .containsExactly(
            Texts.of(DIRECT.canonicalize(small).block().tableau()),
            Texts.of(DIRECT.canonicalize(large).block().tableau()));
  }

  @Test
  void tellsWhereTheGottesmanFormPutTheQubits() {
    CanonicalOptions gottesman = CanonicalOptions.defaults().withForm(Form.GOTTESMAN);

    Row row = on("_Z_ __X").canonicalize("t", gottesman).first();

    assertThat(row.getString(1)).isEqualTo("+X__\n+_Z_\n");
    assertThat(row.getList(row.fieldIndex("permutation"))).containsExactly(2, 1, 0);
  }

  @Test
  void checksValidity() {
    assertThat(on("XX ZZ", "ZZ ZZ", "X_ ZZ").check("t").drop("t").collectAsList())
        .map(Row::toString)
        .map(text -> text.replaceAll("[A-Z]\\w*\\(", "("))
        .containsExactly(
            "[true,pure,2,(),null]",
            "[true,mixed,1,(),null]",
            "[false,anticommuting,2,(0, 1),null]");
  }

  @Test
  void givesAnEntropyOnlyForAValidTableau() {
    List<Row> rows = on("XX ZZ", "X_ _Z", "X_ ZZ", "X").entropy("t", 1).collectAsList();

    assertThat(rows).map(row -> row.get(1)).containsExactly(1, 0, null, null);
    assertThat(rows.get(2).getString(2)).startsWith("Rows 0 and 1 anticommute");
    assertThat(rows.get(3).getString(2)).containsIgnoringCase("qubit 1");
  }

  @Test
  void takesAnEmptyDataset() {
    assertThat(on().canonicalize("t").collectAsList()).isEmpty();
  }

  @Test
  void refusesUnfitColumnsBeforeAnyJob() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> on("X").check("other"))
        .withMessageContainingAll("\"other\"", "[t]");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SparkStabilizers.on(SPARK.range(1)).check("id"))
        .withMessage("Column \"id\" must be string or binary, but is bigint.");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> SparkStabilizers.on(on("X").check("t")).entropy("t", 0))
        .withMessageContainingAll("\"error\"", "Rename");
  }

  @Test
  void aStrategyThatTheDeviceLacksFailsTheJob() {
    CanonicalOptions options = CanonicalOptions.defaults().withStrategy(LoopStrategy.DEVICE_LAUNCH);

    assertThatThrownBy(() -> on("X").canonicalize("t", options).collectAsList())
        .hasMessageContaining("cannot run loop strategy DEVICE_LAUNCH");
  }

  private static SparkStabilizers on(String... tableaux) {
    return SparkStabilizers.on(table(SPARK, "t string", Arrays.asList(tableaux)));
  }
}
