package io.kernelflux.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConvertCommandTest {
  private static final String BELL = "+XX\n-ZZ\n";

  @TempDir Path folder;

  @Test
  void aBinaryFileGivesTheRowsBack() throws IOException {
    Path file = folder.resolve("bell.kft");

    assertThat(convert(BELL, "-", "-o", file).result()).isEmpty();

    assertThat(Files.readAllBytes(file)).startsWith(0x89, 'K', 'F', 'T');
    assertThat(convert("", file).result()).isEqualTo(BELL);
  }

  @Test
  void aTruncatedBinaryFileIsBadInput() throws IOException {
    Path file = folder.resolve("bell.bin");
    convert(BELL, "-", "--format", "binary", "-o", file).result();
    Files.write(file, Arrays.copyOf(Files.readAllBytes(file), 28));

    assertThat(convert("", file).refusal()).contains(file + ": ", "after 1 of its 2 rows");
  }

  @Test
  void aCheckMatrixSaysWhenItLosesSigns() {
    String matrix = "1 1 0 0\n0 0 1 1\n";

    assertThat(convert("XX ZZ", "-", "--format", "check-matrix").result()).isEqualTo(matrix);
    assertThat(convert(BELL, "-", "--format", "check-matrix"))
        .returns(matrix, Run::out)
        .satisfies(run -> assertThat(run.err()).contains("leaves out the rows' signs"));
  }

  @Test
  void eitherHalfOfACssCodeMayBePiped() throws IOException {
    Path file = Files.writeString(folder.resolve("h.alist"), "2 1\n1 2\n1 1\n2\n1\n1\n1 2\n");

    assertThat(convert("", "--hx", file, "--hz", file).result()).isEqualTo("+XX\n+ZZ\n");
    assertThat(convert("1 0", "--hx", "-", "--hz", file).result()).isEqualTo("+X_\n+ZZ\n");
    assertThat(convert("1 0", "--hx", file, "--hz", "-").result()).isEqualTo("+XX\n+Z_\n");
    assertThat(convert("1 0", "--hx", "-", "--hz", "-").refusal()).contains("Only one");
    assertThat(convert("1 0", "--hx", "-", "--hz", "absent").refusal()).contains("no such file");
  }

  @Test
  void aCircuitIsToldByItsContentOrItsName() throws IOException {
    Path idle = Files.writeString(folder.resolve("idle.STIM"), "X\nY\nZ\nH 0");

    assertThat(convert("# Bell\nh 0\nCX 0 1", "-").result()).isEqualTo("+XX\n+ZZ\n");
    assertThat(convert("QUBIT_COORDS(1, 0) 1\nX 0", "-").result()).isEqualTo("-Z_\n+_Z\n");
    assertThat(convert("X0\nX Z", "-").result()).isEqualTo("+X_\n+XZ\n");
    assertThat(convert("", idle).result()).isEqualTo("+X\n");
    assertThat(convert("H 0\n\nX_ERROR(1.1) 0", "-").refusal()).contains("<stdin>:3");
  }

  @Test
  void onlyACircuitNeedsTheDevice() {
    assertThat(convert(BELL, "-", "--device", "cuda:99").result()).isEqualTo(BELL);
    assertThat(convert("H 0", "-", "--device", "cuda:99").status()).isEqualTo(2);
  }

  @Test
  void aCircuitThatMeasuresSaysWhichSeedItGot() {
    assertThat(convert("X 0\nM 0", "-"))
        .returns("-Z\n", Run::out)
        .satisfies(run -> assertThat(run.err()).contains("seed 0"));
  }

  @Test
  void theInputIsAFileOrAWholePair() {
    String rule = "Give either FILE, or both --hx and --hz. See 'kernelflux stabilizer convert";

    assertThat(convert(BELL).refusal()).contains(rule);
    assertThat(convert(BELL, "--hx", "-").refusal()).contains(rule);
    assertThat(convert(BELL, "-", "--hx", "a", "--hz", "b").refusal()).contains(rule);
  }

  @Test
  void thePictureComesBesideTheRowsAndNeverOverThem() throws IOException {
    Path png = folder.resolve("bell.png");

    assertThat(convert(BELL, "-", "--picture", png).result()).isEqualTo(BELL);

    assertThat(ImageIO.read(png.toFile()).getWidth()).isGreaterThan(64);
    assertThat(convert(BELL, "-", "--picture", png, "-o", png).refusal()).contains("both go to");
  }

  private static Run convert(String input, Object... args) {
    return Run.withInput(
        input,
        Stream.concat(Stream.of("stabilizer", "convert"), Stream.of(args).map(String::valueOf))
            .toArray(String[]::new));
  }
}
