package io.kernelflux.tensor;

import static io.kernelflux.tensor.Fixtures.await;
import static io.kernelflux.tensor.Fixtures.legs;
import static io.kernelflux.tensor.Fixtures.space;
import static io.kernelflux.tensor.Fixtures.square;
import static io.kernelflux.tensor.ScalarType.COMPLEX128;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.FileFormatException;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.zip.ZipFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import reactor.core.publisher.Mono;
import reactor.test.StepVerifier;

class TensorFilesTest {
  private static final String CLEAN =
      """
      {"symmetry": "U1 x SU2", "scalar": "complex128",
       "codomain": [{"sectors": {"0,0": 1, "-1,1/2": 2}, "dual": false}],
       "domain": [{"sectors": {"-1,1/2": 1}, "dual": false}],
       "data": [[1, 0], [0.25, -2]]}
      """;

  @TempDir Path folder;

  @ParameterizedTest
  @EnumSource
  void everyFormKeepsEveryBit(ScalarType type) {
    Space space = Space.of(Symmetry.parse("fZ2 x U1"), Map.of("0,0", 90, "1,-1/2", 31)).dual();
    SymmetricTensor tensor = SymmetricTensor.random(square(space, 1), type, 1);

    for (String name : List.of("t.json", "t.json.gz", "t.NPZ")) {
      Path file = folder.resolve(name);
      assertThat(await(TensorFiles.write(tensor, file).then(TensorFiles.read(file))))
          .isEqualTo(tensor);
    }
  }

  @Test
  void jsonHasAnEntryALineAndKeepsWhatIsNotANumber() {
    Semion rules = new Semion();
    TensorSpace space =
        TensorSpace.of(Symmetry.of(rules), List.of(space(Symmetry.of(rules), "1", 2)), List.of());
    SymmetricTensor tensor =
        SymmetricTensor.of(space, COMPLEX128, 1, -0.0, Double.NaN, Double.NEGATIVE_INFINITY);
    ByteArrayOutputStream out = new ByteArrayOutputStream();

    await(TensorFiles.write(tensor, out));

    assertThat(out.toString(UTF_8))
        .isEqualTo(
            """
            {
              "symmetry": "Semion",
              "scalar": "complex128",
              "codomain": [
                {"sectors": {"1": 2}, "dual": false}
              ],
              "domain": [],
              "data": [
                [1.0, -0.0],
                [NaN, -Infinity]
              ]
            }
            """);
    assertThat(await(TensorFiles.read(new ByteArrayInputStream(out.toByteArray()), "t", rules)))
        .isEqualTo(tensor);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          U1 x SU2         | u1 ⊠ su2
          complex128       | Complex128
          "symmetry"       | "note": {"by": [1]}, /* mine */ "Symmetry"
          "0,0": 1         | " +0 , 0.0": 1.0, "7,3": 0
          "-1,1/2": 2      | "-2/2,0.5": 2
          , "dual": false} | ,}
          [1, 0]           | 1e0
          "scalar": "complex128", | ' '
          """)
  void anotherSpellingReadsTheSame(String clean, String odd) {
    assertThat(await(read(CLEAN.replace(clean, odd)))).isEqualTo(await(read(CLEAN)));
  }

  @Test
  void theOrderOfFieldsAndTheEncodingDoNotMatter() {
    int data = CLEAN.indexOf("\"data\"");
    String reordered =
        "{" + CLEAN.substring(data, CLEAN.length() - 2) + "," + CLEAN.substring(1, data) + "}";

    assertThat(await(read(reordered))).isEqualTo(await(read(CLEAN)));
    assertThat(await(read("\uFEFF" + CLEAN.replace("\n", "\r\n")))).isEqualTo(await(read(CLEAN)));
    assertThat(await(read(CLEAN.getBytes(UTF_16)))).isEqualTo(await(read(CLEAN)));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          U1 x SU2     | U1 x SU3            | 1 | "symmetry": There is no symmetry "SU3"
          complex128   | int8                | 1 | "scalar" must be float64
          complex128   | float64             | 4 | "data" has a complex number, but "scalar" is float64
          "-1,1/2": 1  | "-1,1/3": 1         | 3 | leg 1 (domain[0]): SU2 has no sector "1/3"
          "0,0": 1     | "0": 1              | 2 | leg 0 (codomain[0]): U1 x SU2 has no sector "0"
          "0,0": 1     | "0,0": -1           | 2 | leg 0 (codomain[0]): Sector "0,0" has the negative
          "0,0": 1     | "0,0": 1, "0,0": 1  | 2 | "0,0" is repeated in "sectors" of space 0 of "codomain"
          "0,0": 1     | "-1,0.5": 0         | 2 | "-1,0.5" and "-1,1/2" repeat one sector
          "0,0": 1     | "0,0": 1.5          | 2 | must be a whole number
          "0,0": 1     | "0,0": 9999999999   | 2 | must be a whole number below 2^31
          1/2": 1}     | 1/2": 2000000000}   | 1 | 4,000,000,000 elements
          "dual"       | "duel"              | 2 | has a field "duel"
          "domain"     | "source"            | 1 | the tensor has no "domain"
          '[1, 0], '   | ' '                 | 4 | "data" has length 1, but the spaces have 2 elements
          [1, 0]       | [1, 0, 0]           | 4 | has 3 parts
          [1, 0]       | "1"                 | 4 | an element of "data" must be a number, but is "1"
          [1, 0]       | 1e999               | 4 | too large for a double
          -2]]}        | -2]                 | 5 | cut short
          -2]]}        | -2]]} {}            | 4 | more after the end
          "scalar":    | "scalar"            | 1 | not valid JSON
          "scalar"     | "version": 2, "s"   | 1 | "version" must be 1
          """)
  void aBadTensorIsRefusedWithItsLineAndField(String good, String bad, int line, String words) {
    assertRefused(read(CLEAN.replace(good, bad)), "t.json:" + line + ":", words);
  }

  @Test
  void endlessNestingAndListsAreRefused() {
    assertRefused(read("{\"x\": " + "[".repeat(100_000)), "t.json:1:", "nesting depth");
    assertRefused(
        read("{\"domain\": [" + "{\"sectors\": {}},".repeat(5000)), "t.json:1:", "more than 1024");
    assertRefused(read(""), "t.json:1:", "empty");
  }

  @Test
  void anOperationHasDefaultsAndItsFactorsKeepTheirType() {
    assertThat(await(request("{\"kind\": \"Transpose\"}"))).isEqualTo(TensorOp.transpose());
    assertThat(
            await(
                request("{\"alpha\": [2, 0], \"kind\": \"twist\", \"legs\": [1], \"comment\": 1}")))
        .isEqualTo(TensorOp.twist(legs(1)).withAlpha(new Complex(2, 0)))
        .isNotEqualTo(TensorOp.twist(legs(1)).withAlpha(2));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          {}                                    | has no "kind"
          {"kind": "shuffle"}                   | "kind" must be permute, transpose
          {"kind": "permute", "codomain": [0]}  | permute needs "domain"
          {"kind": "adjoint", "aplha": 2}       | adjoint takes no "aplha"
          {"kind": "flip", "legs": [0.5]}       | an entry of "legs" must be a whole number
          {"kind": "compose", "beta": "1"}      | "beta" must be a number
          {"kind": "compose", "alpha": NaN}     | "alpha" must be finite
          {"kind": "dense"}                     | must give a tensor
          []                                    | an operation must be an object
          """)
  void aBadOperationIsRefused(String text, String words) {
    assertRefused(request(text), "op.json:1:", words);
  }

  @Test
  void aFieldOfAnOperationThatIsNullIsAbsent() {
    assertThat(await(request("{\"kind\": \"adjoint\", \"alpha\": null, \"legs\": null}")))
        .isEqualTo(TensorOp.adjoint());
  }

  @Test
  void singlePrecisionRefusesWhatWouldOverflowIt() {
    String single = CLEAN.replace("complex128", "complex64");

    assertRefused(read(single.replace("0.25", "1e300")), "t.json:4:", "too large for complex64");
    assertThat(await(read(single.replace("0.25", "Infinity"))).data())
        .contains(Double.POSITIVE_INFINITY);
  }

  @Test
  void aTensorIsNotWrittenUnderTheNameOfAnArray() {
    Path file = folder.resolve("t.npy");

    StepVerifier.create(TensorFiles.write(await(read(CLEAN)), file))
        .verifyError(IllegalArgumentException.class);
    assertThat(file).doesNotExist();
  }

  @Test
  void anArchiveHoldsPlainNumPyArrays() throws IOException {
    Path file = folder.resolve("t.npz");
    await(read(CLEAN).flatMap(tensor -> TensorFiles.write(tensor, file)));

    try (ZipFile archive = new ZipFile(file.toFile())) {
      String data =
          new String(
              archive.getInputStream(archive.getEntry("data.npy")).readAllBytes(), ISO_8859_1);
      assertThat(data)
          .startsWith(
              "\u0093NUMPY\1\0v\0{'descr': '<c16', 'fortran_order': False, 'shape': (2,), }")
          .hasSize(128 + 32);
    }
  }

  @Test
  void versionOneOfTheArchiveStaysAsItWas() {
    assertThat(await(TensorFiles.read(getClass().getResourceAsStream("version-1.npz"), "t.npz")))
        .isEqualTo(await(read(CLEAN)));
  }

  /** Saved by NumPy 2.4's {@code savez_compressed}, with big-endian data before the header. */
  @Test
  void anArchiveFromNumPyIsRead() {
    assertThat(await(TensorFiles.read(getClass().getResourceAsStream("numpy.npz"), "numpy.npz")))
        .isEqualTo(await(read(CLEAN)));
  }

  @Test
  void aDamagedArchiveIsRefused() throws IOException {
    Path file = folder.resolve("t.npz");
    await(read(CLEAN).flatMap(tensor -> TensorFiles.write(tensor, file)));
    String whole = Files.readString(file, ISO_8859_1);
    int numbers = whole.indexOf("{'descr': '<c16'") + 118;

    Map.of(
            whole.substring(0, numbers + 5),
            "cut short or corrupt",
            whole.substring(0, numbers) + "x" + whole.substring(numbers + 1),
            "cut short or corrupt",
            whole.replace("<c16", "<i16"),
            "data.npy: Its dtype must be",
            whole.replace("(2,), }         ", "(99999999999,),}"),
            "99,999,999,999 elements",
            whole.replace("data.npy", "date.npy"),
            "needs the arrays")
        .forEach(
            (text, words) -> assertRefused(read(text.getBytes(ISO_8859_1)), "t.json: ", words));
  }

  private static Mono<SymmetricTensor> read(String text) {
    return read(text.getBytes(UTF_8));
  }

  private static Mono<SymmetricTensor> read(byte[] bytes) {
    return TensorFiles.read(new ByteArrayInputStream(bytes), "t.json");
  }

  private static Mono<TensorOp> request(String text) {
    return TensorFiles.readOperation(new ByteArrayInputStream(text.getBytes(UTF_8)), "op.json");
  }

  private static void assertRefused(Mono<?> reading, String place, String words) {
    StepVerifier.create(reading)
        .verifyErrorSatisfies(
            e ->
                assertThat(e)
                    .isInstanceOf(FileFormatException.class)
                    .hasMessageStartingWith(place)
                    .hasMessageContaining(words));
  }
}
