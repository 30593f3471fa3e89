package io.kernelflux.dec;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.io.InputStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One block, in each form that Gmsh itself saved it in. */
class GmshFilesTest {
  @ParameterizedTest
  @ValueSource(strings = {"text-41", "binary-22", "binary-41", "curved-22", "curved-41"})
  void everyFormGivesTheSameBlock(String form) throws IOException {
    MeshSummary summary = read(form).summary();

    assertThat(summary.counts()).isEqualTo(read("text-22").summary().counts()).hasSize(4);
    assertThat(summary.euler()).isOne();
    assertThat(summary.flipped()).hasValue(0);
    assertThat(summary.measure()).isCloseTo(1, within(1e-12));
  }

  @ParameterizedTest
  @ValueSource(strings = {"groups-text-22", "groups-binary-22"})
  void parametricNodesAndCellsInTwoGroupsGiveTheBlockOnce(String form) throws IOException {
    MeshSummary summary = read(form).summary();

    assertThat(summary.counts()).startsWith(12).endsWith(18);
    assertThat(summary.euler()).isOne();
    assertThat(summary.measure()).isCloseTo(1, within(1e-12));
  }

  private static Mesh read(String form) throws IOException {
    String name = "gmsh/" + form + ".msh.gz";
    try (InputStream in = requireNonNull(GmshFilesTest.class.getResourceAsStream(name))) {
      return requireNonNull(MeshFiles.read(in, name).block());
    }
  }
}
