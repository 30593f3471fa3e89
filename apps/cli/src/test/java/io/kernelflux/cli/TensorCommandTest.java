package io.kernelflux.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import io.kernelflux.tensor.TensorCase;
import io.kernelflux.tensor.TensorFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TensorCommandTest {
  private static final String SPACES =
      """
      "symmetry": "SU2", "scalar": "float64", "domain": [{"sectors": {"1/2": 1}}],
      "codomain": [{"sectors": {"1/2": 1}}, {"sectors": {"1/2": 1}}, {"sectors": {"1/2": 1}}]""";
  private static final String SPINS = "{" + SPACES + ", \"data\": [1, 0]}";
  private static final String HERMITIAN =
      """
      {"symmetry": "SU2", "codomain": [{"sectors": {"0": 1, "1/2": 2}}],
       "domain": [{"sectors": {"0": 1, "1/2": 2}}], "data": [2, 1, 2, 2, 1]}""";
  private static final String SWAP =
      "{\"kind\": \"permute\", \"codomain\": [0, 2, 1], \"domain\": [3]}";
  private static final String ADD_SWAP = SWAP.replace("}", ", \"alpha\": 2, \"beta\": -1}");
  private static final String INNER = "{\"kind\": \"inner\"}";

  @TempDir Path folder;
  private int files;

  @Test
  void aPermuteIsPrintedAsJson() throws IOException {
    JsonNode result = Run.withInput(SPINS, "tensor", "apply", "-", file(SWAP)).json();

    assertThat(result.get("scalar").asText()).isEqualTo("float64");
    assertThat(numbers(result))
        .containsExactly(new double[] {0.5, Math.sqrt(3) / 2}, within(1e-15));
  }

  @Test
  void anSvdKeepsWholeMultipletsAndReportsTheRest() throws IOException {
    JsonNode kept = Run.withInput(HERMITIAN, "tensor", "svd", "-", "--keep", "4").json();
    JsonNode close = Run.withInput(HERMITIAN, "tensor", "svd", "-", "--tolerance", "1.5").json();

    assertThat(kept.fieldNames()).toIterable().containsExactly("u", "s", "vh", "error");
    assertThat(numbers(kept.get("s"))).containsExactly(new double[] {2, 3}, within(1e-14));
    assertThat(kept.get("error").asDouble()).isCloseTo(Math.sqrt(2), within(1e-14));
    assertThat(close).isEqualTo(kept);
  }

  @Test
  void qrAndEighPrintTheirFactors() throws IOException {
    JsonNode qr = Run.of("tensor", "qr", file(SPINS)).json();
    JsonNode eigh = Run.of("tensor", "eigh", file(HERMITIAN)).json();
    JsonNode cut = Run.of("tensor", "eigh", file(HERMITIAN), "--keep", "3").json();

    assertThat(qr.fieldNames()).toIterable().containsExactly("q", "r");
    assertThat(numbers(qr.get("r"))).containsExactly(1);
    assertThat(eigh.fieldNames()).toIterable().containsExactly("d", "v");
    assertThat(cut.get("error").asDouble()).isCloseTo(Math.sqrt(2), within(1e-14));
    assertThat(numbers(eigh.get("d")))
        .containsExactly(new double[] {2, -1, 0, 0, 3}, within(1e-14));
  }

  @Test
  void theDestinationIsScaledAndItsFileLeftAlone() throws IOException {
    String dst = file(SPINS);

    JsonNode result =
        Run.of("tensor", "apply", file(SPINS), file(ADD_SWAP), "--dst", dst, "--device", "jvm")
            .json();

    assertThat(numbers(result)).containsExactly(new double[] {0, Math.sqrt(3)}, within(1e-15));
    assertThat(Path.of(dst)).hasContent(SPINS);
  }

  @Test
  void anArchiveThatWasWrittenCanBeTheNextSource() throws IOException {
    String archive = folder.resolve("swapped.npz").toString();

    assertThat(Run.of("tensor", "apply", file(SPINS), file(SWAP), "-o", archive).result())
        .isEmpty();

    assertThat(Files.readAllBytes(Path.of(archive))).startsWith('P', 'K');
    assertThat(numbers(Run.of("tensor", "apply", archive, file(SWAP)).json()))
        .containsExactly(new double[] {1, 0}, within(1e-15));
  }

  @Test
  void anInnerProductIsComplexOnlyIfAnOperandIs() throws IOException {
    String complex =
        file(SPINS.replace("float64", "complex128").replace("[1, 0]", "[[0, 3], [0, 0]]"));

    JsonNode real =
        Run.of("tensor", "apply", file(SPINS), file(INNER), "--with", file(SPINS)).json();
    JsonNode mixed = Run.of("tensor", "apply", file(SPINS), file(INNER), "--with", complex).json();

    assertThat(real.get("inner").asDouble()).isEqualTo(2);
    assertThat(mixed.get("inner")).hasToString("[0.0,6.0]");
    assertThat(mixed.get("norm").asDouble()).isEqualTo(Math.sqrt(2));
  }

  @Test
  void theDenseArrayAndTheLayoutArePrinted() throws IOException {
    JsonNode dense = Run.of("tensor", "apply", file(SPINS), file("{\"kind\": \"dense\"}")).json();
    JsonNode layout = Run.of("tensor", "apply", file(SPINS), file("{\"kind\": \"layout\"}")).json();

    assertThat(dense.get("shape")).hasToString("[2,2,2,2]");
    assertThat(dense.get("data")).hasSize(16);
    assertThat(layout.at("/subblocks/1/row/inner")).hasToString("[\"1\"]");
  }

  @Test
  void aDenseArrayThatWasWrittenGivesItsTensorBack() throws IOException {
    for (String name : List.of("dense.npy", "dense.json.gz")) {
      String array = folder.resolve(name).toString();
      Run.of("tensor", "apply", file(SPINS), file("{\"kind\": \"dense\"}"), "-o", array).result();

      assertThat(numbers(Run.of("tensor", "from-dense", array, "--like", file(SPINS)).json()))
          .containsExactly(new double[] {1, 0}, within(1e-15));
    }
  }

  @Test
  void numPysOwnOrderAndIntegersAreRead() throws IOException {
    String text = "{'descr': '|i1', 'fortran_order': False, 'shape': (2, 3), }\n";
    String content = "\u0093NUMPY\1\0" + (char) text.length() + "\0" + text + "\1\2\3\4\5\6";
    Path array = Files.writeString(folder.resolve("rows.npy"), content, ISO_8859_1);
    String like =
        file(
            """
        {"symmetry": "Trivial", "codomain": [{"sectors": {"0": 2}}],
         "domain": [{"sectors": {"0": 3}}], "data": [0, 0, 0, 0, 0, 0]}""");

    assertThat(numbers(Run.of("tensor", "from-dense", array.toString(), "--like", like).json()))
        .containsExactly(1, 4, 2, 5, 3, 6);
  }

  @Test
  void anArrayThatLacksTheSymmetryIsRefusedWithItsDistance() throws IOException {
    String array = file("{\"shape\": [2, 2, 2, 2], \"data\": [3" + ", 0".repeat(15) + "]}");

    assertThat(Run.of("tensor", "from-dense", array, "--like", file(SPINS)).refusal())
        .contains("lacks the symmetry SU2", "is 3.00");
  }

  @Test
  void anInnerProductThatIsNotANumberIsWrittenBare() throws IOException {
    String nan = file(SPINS.replace("[1, 0]", "[NaN, 0]"));

    assertThat(Run.of("tensor", "apply", nan, file(INNER), "--with", nan).result())
        .contains("\"inner\": NaN", "\"norm\": NaN");
  }

  @Test
  void jsonIsNotWrittenUnderANameOfNumPys() throws IOException {
    String spins = file(SPINS);
    String npy = folder.resolve("x.npy").toString();
    String npz = folder.resolve("x.npz").toString();

    assertThat(Run.of("tensor", "apply", spins, file(SWAP), "-o", npy).refusal())
        .contains(".npz or .json");
    assertThat(Run.of("tensor", "apply", spins, file("{\"kind\": \"dense\"}"), "-o", npz).refusal())
        .contains(".npy or .json");
    assertThat(Run.of("tensor", "apply", spins, file(INNER), "--with", spins, "-o", npz).refusal())
        .contains("an inner product");
    assertThat(folder).isDirectoryNotContaining("glob:**.np?");
  }

  @Test
  void badInputGetsOneLine() throws IOException {
    String spins = file(SPINS);

    assertThat(Run.of("tensor", "apply", spins, file(INNER)).refusal()).contains("--with");
    assertThat(Run.of("tensor", "apply", spins, file(SWAP), "--with", spins).refusal())
        .contains("--with");
    assertThat(Run.of("tensor", "apply", spins, file(ADD_SWAP)).refusal()).contains("--dst");
    assertThat(Run.of("tensor", "apply", "-", "-").refusal()).contains("standard input");
    assertThat(Run.of("tensor", "apply", "absent.json", file(SWAP)).refusal())
        .contains("absent.json");
    assertThat(Run.of("tensor", "apply", spins, file(SWAP.replace("[3]", "[4]"))).refusal())
        .contains("\"domain\" names leg 4");
    assertThat(
            Run.of("tensor", "apply", file(SPINS.replace("[1, 0]", "[1]")), file(SWAP)).refusal())
        .contains(".json:2:", "\"data\" has length 1");
  }

  @Test
  void benchGivesTheTimesOfEachCase() throws IOException {
    String cases =
        file(
            "{\"cases\": [{\"name\": \"swap\", \"trees\": 2, \"tensor\": {%s}, \"op\": %s}]}"
                .formatted(SPACES, ADD_SWAP));

    JsonNode figures =
        Run.of("bench", "tensor", "--cases", cases, "--json", "--device", "jvm", "--seconds", "0")
            .json();

    assertThat(figures).hasSize(1);
    assertThat(figures.at("/0/device").asText()).isEqualTo("jvm");
    assertThat(figures.at("/0/name").asText()).isEqualTo("swap");
    for (String time : List.of("planMillis", "millis", "copyMillis")) {
      assertThat(figures.get(0).get(time).asDouble()).isPositive();
    }
    assertThat(Run.withInput("{}", "bench", "tensor", "--cases", "-").refusal())
        .contains("no \"cases\"");
  }

  /** The sizes are those that TensorKit.jl gave. */
  @Test
  void theBuiltInCasesHaveTheirKnownSizes() {
    List<TensorCase> cases =
        TensorFiles.readCases(getClass().getResourceAsStream("tensor-cases.json"), "cases").block();

    assertThat(cases.stream().map(each -> each.space().size()))
        .containsExactly(329, 9604, 672, 5168, 21_824, 2226, 16_085_856, 4_546_372, 11_552_836);
    assertThat(cases.stream().map(each -> each.space().subblocks().size()))
        .containsExactly(42, 1, 42, 323, 1364, 70, 231, 4344, 3831);
  }

  private String file(String text) throws IOException {
    return Files.writeString(folder.resolve(files++ + ".json"), text).toString();
  }

  private static double[] numbers(JsonNode tensor) {
    return tensor.get("data").valueStream().mapToDouble(JsonNode::asDouble).toArray();
  }
}
