package io.kernelflux.stabilizer;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.util.Random;
import java.util.StringJoiner;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class PauliTextPropertiesTest {
  private static final String[] SIGNS = {"+", "+i", "-", "-i"};

  @Property(seed = "1", tries = 100)
  void textSurvivesARoundTripHoweverItArrives(
      @ForAll @IntRange(min = 1, max = 600) int rows,
      @ForAll @IntRange(min = 1, max = 600) int qubits,
      @ForAll @IntRange(min = 1, max = 100_000) int bytesPerRead,
      @ForAll long seed) {
    String text = randomText(rows, qubits, seed);
    Tableau tableau = TableauFiles.read(trickle(text, bytesPerRead), "in").block();
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    TableauFiles.write(tableau, out).block();

    assertThat(text).endsWith(tableau.row(rows - 1) + "\n").isEqualTo(out.toString(UTF_8));
  }

  @Property(seed = "2", tries = 100)
  void sparseAndDenseSpellingsAgree(
      @ForAll @IntRange(min = 1, max = 20) int rows,
      @ForAll @IntRange(min = 1, max = 200) int qubits,
      @ForAll @IntRange(min = 1, max = 100) int bytesPerRead,
      @ForAll long seed) {
    Tableau dense = Tableau.parse(randomText(rows, qubits, seed));
    StringBuilder sparse = new StringBuilder();
    for (int row = 0; row < rows; row++) {
      StringJoiner terms = new StringJoiner("*", SIGNS[dense.phase(row)], "\r\n");
      for (int qubit = qubits - 1; qubit >= 0; qubit--) {
        terms.add(String.valueOf(dense.letter(row, qubit)) + qubit);
      }
      sparse.append(terms.toString().replace('_', 'I').replace('-', '\u2212'));
    }

    assertThat(TableauFiles.read(trickle(sparse.toString(), bytesPerRead), "in").block())
        .isEqualTo(dense);
  }

  private static String randomText(int rows, int qubits, long seed) {
    Random random = new Random(seed);
    StringBuilder text = new StringBuilder();
    for (int row = 0; row < rows; row++) {
      text.append(SIGNS[random.nextInt(4)]);
      random.ints(qubits, 0, 4).forEach(letter -> text.append("_XYZ".charAt(letter)));
      text.append('\n');
    }
    return text.toString();
  }

  private static InputStream trickle(String text, int bytesPerRead) {
    return new ByteArrayInputStream(text.getBytes(UTF_8)) {
      @Override
      public synchronized int read(byte[] into, int offset, int length) {
        return super.read(into, offset, Math.min(length, bytesPerRead));
      }
    };
  }
}
