package io.kernelflux.qec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.core.publisher.Flux;
import reactor.test.StepVerifier;

class ShotFilesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(ints = {1, 7, 8, 9, 63, 64, 65, 1000, 70_000})
  void readsWhatItWrote(int width) {
    Random random = new Random(width);
    String[] lines = new String[7];
    Arrays.setAll(
        lines,
        shot -> random.ints(width, 0, 2).mapToObj(Integer::toString).collect(Collectors.joining()));
    List<Shots> batches =
        List.of(Shots.parse(Arrays.copyOf(lines, 4)), Shots.parse(Arrays.copyOfRange(lines, 4, 7)));

    for (ShotFormat format : ShotFormat.values()) {
      for (Path file : List.of(folder.resolve("shots"), folder.resolve("shots.gz"))) {
        ShotFiles.write(Flux.fromIterable(batches), file, format).block();
        StepVerifier.create(ShotFiles.read(file, format, width, 4))
            .expectNextSequence(batches)
            .verifyComplete();
      }
    }
  }

  @Test
  void writesStimsFormats() {
    Shots shots = Shots.parse("1000000001", "0110000100");
    assertThat(written(shots, ShotFormat.TEXT)).asString().isEqualTo("1000000001\n0110000100\n");
    assertThat(written(shots, ShotFormat.B8)).containsExactly(0x01, 0x02, 0x86, 0x00);
  }

  @Test
  void aShotOfNoBitsIsAnEmptyLine() {
    byte[] text = written(Shots.parse("", ""), ShotFormat.TEXT);
    assertThat(text).asString().isEqualTo("\n\n");
    StepVerifier.create(read(text, ShotFormat.TEXT, 0))
        .expectNext(Shots.parse("", ""))
        .verifyComplete();
  }

  @ParameterizedTest
  @ValueSource(strings = {"011\n100", "\uFEFF011\r\n100\r\n", " 011\t\r100 \n\n \n"})
  void readsTextAsPeopleSaveIt(String text) {
    StepVerifier.create(read(text.getBytes(UTF_8), ShotFormat.TEXT, 3))
        .expectNext(Shots.parse("011", "100"))
        .verifyComplete();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          011;10     | shots:2:3: this shot has 2 bits, but should have 3.
          011;1001;  | shots:2:5: this shot has 4 bits, but should have 3.
          011;;100;  | shots:2:1: this shot has 0 bits, but should have 3.
          011;1x0;   | shots:2:2: a shot is a line of 0 and 1, but this one has 'x'.
          """)
  void namesTheLineOfABadShot(String lines, String message) {
    StepVerifier.create(read(lines.replace(';', '\n').getBytes(UTF_8), ShotFormat.TEXT, 3))
        .verifyErrorMessage(message);
  }

  @Test
  void namesAPackedShotThatIsCutShortOrTooWide() {
    assertThatThrownBy(read(new byte[] {1, 2, 3}, ShotFormat.B8, 10)::blockLast)
        .hasMessageStartingWith("shots: shot 1 is cut short.");
    assertThatThrownBy(read(new byte[] {1, 2, 3, 4}, ShotFormat.B8, 10)::blockLast)
        .hasMessageStartingWith("shots: shot 1 has a 1 in its padding.");
  }

  @Test
  void aPackedShotMayBeginAsGzipDoes() {
    StepVerifier.create(read(new byte[] {0x1F, (byte) 0x8B}, ShotFormat.B8, 16))
        .expectNext(Shots.parse("1111100011010001"))
        .verifyComplete();
  }

  @Test
  void refusesGzipThatIsCutShort() throws IOException {
    Path file = folder.resolve("shots.gz");
    ShotFiles.write(Flux.just(Shots.parse("011")).repeat(99), file, ShotFormat.TEXT).block();
    byte[] whole = Files.readAllBytes(file);

    assertThatThrownBy(read(Arrays.copyOf(whole, whole.length - 1), ShotFormat.TEXT, 3)::blockLast)
        .hasMessageMatching("shots:\\d+: the gzip data is cut short .*");
  }

  @Test
  void readsAnEndlessStreamOnlyAsFarAsRequested() {
    InputStream endless =
        new InputStream() {
          @Override
          public int read() {
            return 1;
          }
        };
    StepVerifier.create(ShotFiles.read(endless, "shots", ShotFormat.B8, 2, 1), 2)
        .expectNext(Shots.parse("10"), Shots.parse("10"))
        .thenCancel()
        .verify();
  }

  @Test
  void leavesNoFileIfTheBatchesFail() {
    Path file = folder.resolve("shots");
    StepVerifier.create(
            ShotFiles.write(Flux.just(Shots.parse("0"), Shots.parse("01")), file, ShotFormat.B8))
        .verifyErrorMessage("Shots of 2 bits cannot follow shots of 1.");
    StepVerifier.create(ShotFiles.read(file, ShotFormat.B8, 1, 1))
        .verifyError(UncheckedIOException.class);
  }

  private static Flux<Shots> read(byte[] bytes, ShotFormat format, int width) {
    return ShotFiles.read(new ByteArrayInputStream(bytes), "shots", format, width, 1000);
  }

  private static byte[] written(Shots shots, ShotFormat format) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    ShotFiles.write(Flux.just(shots), out, format).block();
    return out.toByteArray();
  }
}
