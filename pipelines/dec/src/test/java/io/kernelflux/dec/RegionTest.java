package io.kernelflux.dec;

import static io.kernelflux.dec.BarFiles.bar;
import static io.kernelflux.dec.FieldType.DUAL0;
import static io.kernelflux.dec.FieldType.DUAL1;
import static io.kernelflux.dec.FieldType.PRIMAL0;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RegionTest {
  private static final String STRIP =
      """
      v 0 0 0
      v 9 9 9
      v 1 0 0
      v 1 1 0
      v 0 1 0
      v 2 0 0
      o the plate
      g left a-b
      f 1 3 4 5
      g a_b left
      f 3 6 4
      g left
      l 5 1 2
      """;

  @ParameterizedTest
  @ValueSource(strings = {"text-22", "binary-22", "text-41", "binary-41", "partitioned-41"})
  void gmshGivesEveryPhysicalGroup(String form) {
    assertThat(bar(form + ".msh").regions())
        .extracting(Region::name, Region::identifier, Region::dimension, r -> (float) r.measure())
        .containsExactly(
            tuple("copper", "copper", 3, 1f),
            tuple("6061 alloy #2", "_6061_alloy_2", 3, 2f),
            tuple("joint", "joint", 3, 3f),
            tuple("hot face", "hot_face", 2, 1f),
            tuple("joint", "joint_2", 2, 1f),
            tuple("surface7", "surface7", 2, 1f),
            tuple("Kühlung", "K_hlung", 1, 3f),
            tuple("x", "x_2", 0, 1f));
  }

  @Test
  void aRegionAnswersToItsNameItsIdentifierAndItsNumber() {
    Mesh mesh = bar("text-41.msh");
    Region hot = mesh.region("hot face");

    assertThat(List.of(mesh.region("hot_face"), mesh.region("surface1"), mesh.region("1", 2)))
        .containsOnly(hot);
    assertThat(mesh.field("hot_face")).isEqualTo(hot.mask(PRIMAL0));
    assertThat(mesh.field("joint")).isEqualTo(Field.constant(mesh, DUAL0, 1));
    assertThat(mesh.region("boundary").measure()).isCloseTo(14, within(1e-12));
    assertThatThrownBy(() -> mesh.region("joint"))
        .hasMessageContaining("joint of dimension 3, joint_2 of dimension 2");
    assertThatThrownBy(() -> mesh.region("copper", 2))
        .hasMessageEndingWith("only copper of dimension 3.");
    assertThatThrownBy(() -> mesh.field("cold"))
        .hasMessageContaining("no field or region 'cold'. Its regions are 'copper', '6061");
  }

  @Test
  void aMaskOfAnyTypeIsTheClosure() {
    Mesh mesh = bar("binary-22.msh");
    Region hot = mesh.region("hot face");

    for (FieldType type : FieldType.values()) {
      double[] centres = mesh.centres(type.simplexDimension(3), Dual.BARYCENTRIC);
      double[] expected = new double[type.length(mesh)];
      Arrays.setAll(expected, i -> centres[3 * (i / type.components())] == 0 ? 1 : 0);
      assertThat(hot.mask(type).values()).as("%s", type).isEqualTo(expected);
    }
    assertThat(Region.where(hot.mask(PRIMAL0), 2).simplices()).isEqualTo(hot.simplices());
    assertThat(Region.where(hot.mask(DUAL1), 1).simplices()).isEqualTo(hot.closure(1));
    assertThat(mesh.region("copper").inBoundary().measure()).isCloseTo(5, within(1e-12));
  }

  @Test
  void objGivesGroupsAndObjectsOverTheVerticesInUse() {
    List<String> notes = new ArrayList<>();
    InputStream in = new ByteArrayInputStream(STRIP.getBytes(UTF_8));
    Mesh mesh = requireNonNull(MeshFiles.read(in, "strip", notes::add).block());

    assertThat(mesh.regions())
        .extracting(Region::identifier, region -> Arrays.toString(region.simplices()))
        .containsExactly(
            tuple("the_plate", "[0, 1, 2]"),
            tuple("left", "[0, 1, 2]"),
            tuple("a_b_2", "[0, 1]"),
            tuple("a_b", "[2]"),
            tuple("the_plate_2", "[2]"),
            tuple("left_2", "[2]"));
    assertThat(mesh.region("left", 1).closure(0)).containsExactly(0, 3);
    assertThat(notes)
        .contains(
            "strip: left out 1 of the 2 elements of dimension 1 in the group 'left', which lie in no cell.");
  }

  @Test
  void aProgramAddsRegionsOfItsOwn() {
    Mesh mesh = Mesh.line(4, 2).withRegion("ends", 1, 3, 0, 3);

    assertThat(mesh.field("ends").values()).containsExactly(1, 0, 0, 1);
    assertThatThrownBy(() -> mesh.withRegion("ends", 1, 2)).hasMessageContaining("no other");
    assertThatThrownBy(() -> mesh.withRegion("far", 0, 5)).hasMessageContaining("has vertex 5");
  }
}
