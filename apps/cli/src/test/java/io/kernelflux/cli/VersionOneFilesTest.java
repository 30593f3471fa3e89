package io.kernelflux.cli;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.tensor.ScalarType;
import io.kernelflux.tensor.Space;
import io.kernelflux.tensor.SymmetricTensor;
import io.kernelflux.tensor.Symmetry;
import io.kernelflux.tensor.TensorFiles;
import io.kernelflux.tensor.TensorSpace;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import reactor.test.StepVerifier;

/** The first release wrote these files, from the values that are spelled out here. */
class VersionOneFilesTest {
  private static final double[] FIRST_NUMBERS = {-0.0, Double.NaN, Double.NEGATIVE_INFINITY, 1e-40};

  @TempDir static Path folder;

  @BeforeAll
  static void unpack() throws IOException {
    try (ZipInputStream zip =
        new ZipInputStream(requireNonNull(Main.class.getResourceAsStream("version-1/files.zip")))) {
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        if (entry.isDirectory()) {
          Files.createDirectories(folder.resolve(entry.getName()));
        } else {
          Files.copy(zip, folder.resolve(entry.getName()));
        }
      }
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          Trivial        | 0     | 0        | 8
          Z2             | 0     | 1        | 13
          Z5             | 0     | 3        | 9
          U1             | 0     | -1/2     | 9
          SU2            | 0     | 1/2      | 13
          fZ2            | 0     | 1        | 13
          Fibonacci      | I     | tau      | 21
          Ising          | psi   | sigma    | 12
          fZ2 x U1 x SU2 | 0,0,0 | 1,-1,1/2 | 9
          """)
  void aTensorOpensWhole(String name, String once, String twice, int elements) {
    Symmetry symmetry = Symmetry.parse(name);
    Map<String, Integer> sectors = new HashMap<>(Map.of(once, 1));
    sectors.put(twice, 2);
    Space leg = Space.of(symmetry, sectors);
    TensorSpace space = TensorSpace.of(symmetry, List.of(leg, leg.dual()), List.of(leg));
    for (String scalar : List.of("FLOAT64", "COMPLEX128", "FLOAT32", "COMPLEX64")) {
      ScalarType type = ScalarType.valueOf(scalar);
      double[] data =
          IntStream.range(0, type.isComplex() ? 2 * elements : elements)
              .mapToDouble(i -> i < FIRST_NUMBERS.length ? FIRST_NUMBERS[i] : (i - 6) / 7.0)
              .toArray();
      for (String extension : List.of(".json", ".npz")) {
        Path file = folder.resolve("tensors/" + name.replace(" ", "") + "-" + scalar + extension);

        StepVerifier.create(TensorFiles.read(file))
            .expectNext(SymmetricTensor.of(space, type, data))
            .verifyComplete();
      }
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"rows.kft", "rows.kft.gz"})
  void aTableauOpensWhole(String name) {
    assertThat(rowsIn(name).lines())
        .containsExactly(
            "+" + "XYZ_ZXY".repeat(10),
            "+i" + "_YZ_Z_Y".repeat(10),
            "-" + "XZZ_ZXZ".repeat(10),
            "-i" + "XYX_XXY".repeat(10));
  }

  @Test
  @DisabledOnOs(value = OS.WINDOWS, disabledReason = "A subfolder's name is spelled otherwise")
  void aFolderOfResultsIsResumed() throws IOException {
    assertThat(resume("text")).contains("0 written, 2 up to date");
    assertThat(resume("binary", "--format", "binary", "--form", "rref", "--qubits", "0-1"))
        .contains("0 written, 2 up to date");
    assertThat(rowsIn("binary/bell.txt.kft")).isEqualTo("+ZZ\n+XX\n");
    assertThat(rowsIn("binary/deeper/product.stim.kft")).isEqualTo("+_X\n-Z_\n");

    Files.delete(folder.resolve("text/bell.txt"));
    assertThat(resume("text")).contains("1 written", "1 up to date");
    assertThat(folder.resolve("text/bell.txt")).hasContent("+XX\n+ZZ\n");
    assertThat(folder.resolve("text/deeper/product.stim.txt")).hasContent("+_X\n-Z_\n");
  }

  private static String rowsIn(String name) {
    return Run.of("stabilizer", "convert", folder.resolve(name).toString()).result();
  }

  private static String resume(String results, String... options) {
    Stream<String> command =
        Stream.of(
            "canonicalize",
            "" + folder.resolve("codes"),
            "-o",
            "" + folder.resolve(results),
            "--device",
            "jvm");
    return Run.of(Stream.concat(command, Stream.of(options)).toArray(String[]::new)).err();
  }
}
