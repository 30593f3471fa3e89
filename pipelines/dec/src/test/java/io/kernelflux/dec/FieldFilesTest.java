package io.kernelflux.dec;

import static io.kernelflux.dec.FieldType.DUAL_VECTOR;
import static io.kernelflux.dec.FieldType.PRIMAL0;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.kernelflux.FileFormatException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.test.StepVerifier;

class FieldFilesTest {
  private static final Mesh SQUARE = Mesh.grid(1, 1);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "1\n-2.5\n3e2\n0\n",
        "\uFEFF# u\r\n\r\n +1 \r\n-2.50 # note\r\n3.0D+02\r\n0",
        "1 -2.5 300 0",
        "[1, -2.5, 300, 0]\n",
        "1,-2.5,300,0",
        "\"1\";\n\"-2.5\";\n\"300\";\n\"0\";\n;\n"
      })
  void readsValuesAsPeopleWriteThem(String text) {
    assertThat(read(text, PRIMAL0).values()).containsExactly(1, -2.5, 300, 0);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,5,2,-5", "1,5,2, -5", "1,5.0 2,-5", "1, 5; 2, -5"})
  void aLineWhoseCommasCannotBeDecimalIsRead(String text) {
    assertThat(read(text, PRIMAL0).values()).containsExactly(1, 5, 2, -5);
  }

  @ParameterizedTest
  @ValueSource(strings = {"1 000 2 000", "1 000\n2 000\n3 000\n4 000\n", "7, 1\u202F000.5, 8"})
  void thousandsThatABlankPartsAreRefused(String text) {
    assertRefused(text, PRIMAL0, "u:1: '1 000' could be one number or two.");
  }

  @ParameterizedTest
  @ValueSource(strings = {"1,5 2,5", "1,5;2,5\n", "1,5, 2,5", "\"1,5\",\"2,5\"", "7 1,5 8"})
  void aLineWhoseCommasMayBeDecimalIsRefused(String text) {
    assertRefused(text, PRIMAL0, "u:1: '1,5' could be one number or two.");
    assertRefused("1,5 2\n".repeat(4), FieldType.PRIMAL_VECTOR, "u:1: '1,5' could be one");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "inflow\n1\n-2.5\n300\n0\n",
        "Run 7, 2024-05-01,,\n,,\n\"u (K)\"\n1\n-2.5\n300\n0\n",
        "Temperatures:\n1, -2.5, 300, 0\n",
        ",u\n0,1.0\n1,-2.5\n2,300.0\n3,0.0\n",
        ",0\r\n0,1.0\r\n1,-2.5\r\n2,300.0\r\n3,0.0\r\n",
        "\t0\n0\t1.0\n1\t-2.5\n2\t300.0\n3\t0.0\n",
        "vertex;u\n0;1\n1;-2.5\n2;300\n3;0\n",
        "0,1.0\n1,-2.5\n2,300.0\n3,0.0\n",
        "\"\",\"x\"\n\"1\",1\n\"2\",-2.5\n\"3\",300\n\"4\",0\n",
        ",u\n,1\n,-2.5\n,300\n,0\n",
        "0      1.0\n1     -2.5\n2    300.0\n3      0.0\nName: u, dtype: float64",
        "Here they are:\n\n```csv\nu\n1\n-2.5\n300\n0\n```\n\nThat is all 4.\n",
        "~~~\n[1, -2.5, 300, 0]\n~~~",
        "|    |     0 |\n|---:|------:|\n|  0 |   1 |\n|  1 |  -2.5 |\n|  2 | 300 |\n|  3 | 0 |\n",
        "| u |\n|---|\n| 1 |\n| -2.5 |\n| 300 |\n| 0 |\n"
      })
  void readsValuesInATable(String text) {
    assertThat(read(text, PRIMAL0).values()).containsExactly(1, -2.5, 300, 0);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "x,y,z\n0,2,3\n1,5,6\n",
        ",v_z,v_x,v_y\n0,3,0,2\n1,6,1,5\n",
        "(0, 2, 3)\n(1, 5, 6)\n",
        "Velocity field\n0 2 3\n1 5 6\n",
        ",0,1,2\n0,0,2,3\n1,1,5,6\n",
        "   x  y  z\n0  0  2  3\n1  1  5  6\n"
      })
  void readsVectorsInATable(String text) {
    assertThat(read(text, DUAL_VECTOR).values()).containsExactly(0, 2, 3, 1, 5, 6);
  }

  @Test
  void readsOneLongLineUnderATitle() {
    byte[] text = ("u\n" + "1.5e-3, ".repeat(10_000) + "\n").getBytes(UTF_8);

    StepVerifier.create(
            FieldFiles.read(new ByteArrayInputStream(text), "u", Mesh.line(9999, 1), PRIMAL0))
        .assertNext(field -> assertThat(field.values()).containsOnly(1.5e-3))
        .verifyComplete();
  }

  @Test
  void refusesATableThatCouldMeanSomethingElse() {
    assertThatThrownBy(() -> read("0\n1\n2\n3\n4\n", PRIMAL0))
        .hasMessageEndingWith("If line 1 is a header, put # before it.");
    assertThatThrownBy(() -> read("1O\n2\n3\n4\n", PRIMAL0))
        .hasMessageContaining("start on line 2");
    assertRefused("u\n0,5\n1,5\n2,5\n3,5\n", PRIMAL0, "u:2: this line has 2 numbers");
    assertRefused("u,v\n0,1.5\n1,1.5\n2,1.5\n3,1.5\n", PRIMAL0, "u:2: this line has 2 numbers");
    assertRefused(",u\n0,1\n2,1\n1,1\n3,1\n", PRIMAL0, "u:3: the first column numbers the rows");
    assertRefused(",u\n0,\n1,1\n2,1\n3,1\n", PRIMAL0, "u:2: this line has 0 numbers after its");
    assertRefused(",u\n0,NA\n1,1\n2,1\n3,1\n", PRIMAL0, "u:2: expected a value, but found 'NA'");
    assertRefused("1\n(2.5)\n3\n4\n", PRIMAL0, "u:2: a number alone in round brackets");
    assertRefused("vertex,u,v\n0,1,2\n1,3,4\n", DUAL_VECTOR, "u:2: this line has 2 numbers after");
    assertRefused(",a,b,c\n0,1,2,3\n", PRIMAL0, "u:2: this line has 3 numbers after its index");
    assertRefused(",x,y\n0,1,2\n1,3,4\n", DUAL_VECTOR, "u:2: this line has 2 numbers after its");
    assertRefused("  x y\n0 1 2\n1 3 4\n", DUAL_VECTOR, "u:2: this line has 2 numbers after its");
    assertRefused("```\n1 2 3 4\n```\n```\n5 6 7 8\n```\n", PRIMAL0, "u:5: more values follow");
  }

  @Test
  void notesALastNumberThatMayBeCutShort() {
    List<String> notes = new ArrayList<>();
    for (String text : List.of("1\n2\n3\n4.2", "1\n2\n3\n4.2\n", "[1, 2, 3, 4.2]")) {
      FieldFiles.read(
              new ByteArrayInputStream(text.getBytes(UTF_8)), "u", SQUARE, PRIMAL0, notes::add)
          .block();
    }
    assertThat(notes)
        .containsExactly("u:4: the last line has no line end, so it may be cut short.");
  }

  @Test
  void writesAVectorALine() {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    FieldFiles.write(read("1,2,3\n4\t5\t6", DUAL_VECTOR), out).block();

    assertThat(out.toString(UTF_8)).isEqualTo("1.0 2.0 3.0\n4.0 5.0 6.0\n");
  }

  @Test
  void readsBackEveryBitThatItWrote(@TempDir Path folder) {
    Random random = new Random(1);
    Field field =
        Field.atVertices(
            Mesh.line(9999, 1),
            (x, y, z) -> Double.longBitsToDouble(random.nextLong() & ~(1L << 52)));
    Path file = folder.resolve("u.txt.gz");

    StepVerifier.create(
            FieldFiles.write(field, file).then(FieldFiles.read(file, field.mesh(), PRIMAL0)))
        .expectNext(field)
        .verifyComplete();
  }

  @Test
  void refusesWithThePlaceAndTheRule() {
    assertRefused(
        "1\n2\n3",
        PRIMAL0,
        "u: there are 3 values, but a primal0 field has a value for each vertex, and this mesh"
            + " has 4.");
    assertRefused("1\n2\n3\n4\n5", PRIMAL0, "u: there are 5 values");
    assertRefused("1 2 3", DUAL_VECTOR, "u: there are 1 vectors");
    assertRefused("1,5\n2,5", PRIMAL0, "u:1: this line has 2 numbers");
    assertRefused("1 2 3\n4 5", DUAL_VECTOR, "u:2: this line has 2 numbers");
    assertRefused("1\nNaN\n3\n4", PRIMAL0, "u:2: a value must be a finite number");
    assertRefused("u = 1 2 3 4", PRIMAL0, "u:1: expected a value, but found 'u'.");
    assertRefused("1\n2\nu\n3\n4", PRIMAL0, "u:3: expected a value, but found 'u'.");
    assertRefused("NaN\n1\n2\n3\n4", PRIMAL0, "u:1: a value must be a finite number");
  }

  private static void assertRefused(String text, FieldType type, String message) {
    assertThatThrownBy(() -> read(text, type))
        .isInstanceOf(FileFormatException.class)
        .hasMessageStartingWith(message);
  }

  private static Field read(String text, FieldType type) {
    return requireNonNull(
        FieldFiles.read(
                new ByteArrayInputStream(text.getBytes(UTF_8)), "u", SQUARE, type, note -> {})
            .block());
  }
}
