package io.kernelflux.stabilizer;

import static io.kernelflux.stabilizer.TableauFormat.BINARY;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.kernelflux.FileFormatException;
import io.kernelflux.reference.PauliRows;
import io.kernelflux.reference.Texture;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.zip.CRC32;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.test.StepVerifier;

class BinaryFileTest {
  private static final Tableau GOLDEN =
      Tableau.parse(
          "+%sXY +i%sZ -%s -i%s"
              .formatted("XZ_Y".repeat(17), "_".repeat(69), "Y".repeat(70), "ZZX__YX".repeat(10)));
  private static final byte[] FILE = Texts.written(GOLDEN, BINARY);

  /** A file whose header has these numbers, and the right checksum for them. */
  static byte[] withHeader(int version, int rows, int qubits) {
    ByteBuffer file = ByteBuffer.wrap(FILE.clone()).order(ByteOrder.LITTLE_ENDIAN);
    file.position(8).putInt(version).putInt(rows).putInt(qubits);
    CRC32 checksum = new CRC32();
    checksum.update(file.array(), 0, file.position());
    return file.putInt((int) checksum.getValue()).array();
  }

  @Test
  void versionOneStaysAsItWas() throws IOException {
    assertThat(Texts.read(Texts.resource("version-1.kft"))).isEqualTo(GOLDEN);
    assertThat(FILE).isEqualTo(Texts.resource("version-1.kft"));
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 8, 9, 56, 57, 63, 64, 65, 128, 129, 300_001})
  void aTableauSurvivesAtTwoBitsALetter(int qubits) {
    PauliRows rows = Texture.DENSE.generate(5, qubits, qubits);
    Tableau tableau = Tableau.fromPacked(qubits, rows.words(), rows.phases());

    byte[] file = Texts.written(tableau, BINARY);

    assertThat(Texts.read(file)).isEqualTo(tableau);
    assertThat(file).hasSize(28 + 5 * (1 + 2 * ((qubits + 7) / 8)));
  }

  @ParameterizedTest
  @ValueSource(strings = {"state.kft", "STATE.KFT.GZ"})
  void theNameChoosesTheFormat(String name, @TempDir Path folder) {
    Path file = folder.resolve(name);

    StepVerifier.create(TableauFiles.write(GOLDEN, file).then(TableauFiles.read(file)))
        .expectNext(GOLDEN)
        .verifyComplete();
    assertThat(TableauFormat.forName(file)).isEqualTo(BINARY);
  }

  @Test
  void everyTruncationIsCalledSo() {
    for (int length = 1; length < FILE.length; length++) {
      assertRefused(Arrays.copyOf(FILE, length), "in: the binary tableau is cut short");
    }
  }

  @Test
  void everyFlippedBitIsCalledCorruption() {
    for (int bit = 0; bit < 8 * FILE.length; bit++) {
      byte[] damaged = FILE.clone();
      damaged[bit / 8] ^= (byte) (1 << (bit % 8));
      assertRefused(damaged, "corrupt");
    }
  }

  @Test
  void bytesAfterTheEndAreRefused() {
    assertRefused(Arrays.copyOf(FILE, FILE.length + 1), "more follows its end");
  }

  @Test
  void aNewerVersionIsNotCalledCorrupt() {
    assertRefused(withHeader(2, 4, 70), "has version 2, but only version 1 can be read");
  }

  @Test
  void aShapeBeyondTheLimitsIsRefused() {
    assertRefused(withHeader(1, 4, 1_000_000_000), "16,777,216 qubits, not 1,000,000,000");
    assertRefused(withHeader(1, 0, 0), "qubits, not 0");
    assertRefused(withHeader(1, -1, 70), "rows, not -1");
  }

  private static void assertRefused(byte[] file, String message) {
    assertThatExceptionOfType(FileFormatException.class)
        .isThrownBy(() -> Texts.read(file))
        .withMessageContaining(message);
  }
}
