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
  @ValueSource(strings = {"1,5 2,5", "1,5;2,5\n", "1,5, 2,5", "\"1,5\",\"2,5\"", "7 1,5 8"})
  void aLineWhoseCommasMayBeDecimalIsRefused(String text) {
    assertRefused(text, PRIMAL0, "u:1: '1,5' could be one number or two.");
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
    assertRefused("u\n1\n2\n3\n4", PRIMAL0, "u:1: expected a value, but found 'u'.");
  }

  private static void assertRefused(String text, FieldType type, String message) {
    assertThatThrownBy(() -> read(text, type))
        .isInstanceOf(FileFormatException.class)
        .hasMessageStartingWith(message);
  }

  private static Field read(String text, FieldType type) {
    return requireNonNull(
        FieldFiles.read(new ByteArrayInputStream(text.getBytes(UTF_8)), "u", SQUARE, type).block());
  }
}
