package io.kernelflux.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

class MeshInfoCommandTest {
  /** Other people's files, which the repository does not carry. */
  private static final Path THIRD_PARTY = Path.of("../../../shared/dec/meshes");

  private static final String MOEBIUS =
      """
      OFF
      5 5 0
      0 0 0
      1 0 0
      0 1 0
      0 0 1
      2 3 4
      3 0 1 2
      3 1 2 3
      3 2 3 4
      3 3 4 0
      3 4 0 1
      """;

  @Test
  void aReadersNoteGoesToStandardError() {
    Run run = Run.withInput("v 0 0 0\nv 1 0 0\nl 1 2", "mesh", "info", "-");

    assertThat(run.status()).isZero();
    assertThat(run.err()).startsWith("kernelflux: note: <stdin>:3: the last line has no line end");
  }

  @Test
  void aShapeIsNeverTakenForAFile() {
    for (String shape :
        "grid:2000000000 box:3x99999999999999999999x3 ICOSPHERE:99".split(" ", -1)) {
      assertThat(Run.of("mesh", "info", shape).refusal()).contains("150,000,000 cells");
    }
    assertThat(Run.of("mesh", "info", "grid:-3").refusal()).contains("1 or more steps");
    assertThat(Run.of("mesh", "info", "grid:1e3").refusal()).contains("whole numbers");
    assertThat(Run.of("mesh", "info", "box:1x1x1x1").refusal()).contains("cannot have 4 sizes");
  }

  @Test
  void describesAMeshOnStandardInput() {
    assertThat(Run.withInput("v 0 0 0\nv 4 0 0\nv 0 3 0\nf 1 2 3\n", "mesh", "info", "-").result())
        .isEqualTo(
            """
            dimension        2
            vertices         3
            edges            3
            triangles        1
            Euler number     1
            boundary facets  3
            components       1
            orientable       yes
            flipped cells    0
            area             6.0
            """);
  }

  @Test
  void generatesShapes() throws IOException {
    assertThat(counts("line:3")).isEqualTo("[4,3]");
    assertThat(counts("grid:2x1")).isEqualTo("[6,9,4]");
    assertThat(counts("icosphere:0")).isEqualTo("[12,30,20]");
    assertThat(counts("box:1")).isEqualTo("[8,19,18,6]");
    assertThat(Run.of("mesh", "info", "box:1x2").refusal()).contains("box:NxMxK");
    assertThat(Run.of("mesh", "info", "grid:999999").refusal()).contains("150,000,000 cells");
  }

  @Test
  void countsAndThenRefusesAMeshThatCannotBeOriented() throws IOException {
    Run run = Run.withInput(MOEBIUS, "mesh", "info", "-", "--json");

    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).startsWith("kernelflux: <stdin>:12: the mesh cannot be oriented");
    assertThat(new ObjectMapper().readTree(run.out()).toString())
        .contains("\"counts\":[5,10,5]", "\"orientable\":false,\"flipped\":null");
  }

  @Test
  void aMissingFileIsBadInput() {
    assertThat(Run.of("mesh", "info", "absent.obj").refusal()).contains("Cannot read absent.obj");
  }

  @Test
  void countsTheFilesOfRealTools() throws IOException {
    assumeTrue(Files.isDirectory(THIRD_PARTY), "There are no third-party meshes here.");
    ObjectMapper json = new ObjectMapper();
    JsonNode files = json.readTree(THIRD_PARTY.resolve("expected.json").toFile());
    assertThat(files).isNotEmpty();

    for (Map.Entry<String, JsonNode> file : files.properties()) {
      Run run = Run.of("mesh", "info", THIRD_PARTY.resolve(file.getKey()).toString(), "--json");
      ObjectNode found = (ObjectNode) json.readTree(run.out());
      found.remove(List.of("regions", "fields"));
      ObjectNode expected = (ObjectNode) file.getValue();
      assertThat(found.remove("measure").asDouble())
          .isCloseTo(expected.remove("measure").asDouble(), withinPercentage(1e-4));
      assertThat((JsonNode) found).as(file.getKey()).isEqualTo(expected);
      assertThat(run.status()).isEqualTo(expected.get("orientable").asBoolean() ? 0 : 2);
    }
  }

  private static String counts(String mesh) throws IOException {
    return Run.of("mesh", "info", mesh, "--json").json().get("counts").toString();
  }
}
