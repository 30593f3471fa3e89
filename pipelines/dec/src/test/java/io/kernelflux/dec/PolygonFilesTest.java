package io.kernelflux.dec;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import io.kernelflux.FileFormatException;
import io.kernelflux.dec.internal.mesh.Vec;
import java.io.ByteArrayInputStream;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** A polygon's triangles cover it once: they have its area, and all its winding. */
class PolygonFilesTest {
  private static final String DART = "0 0 0\n2 1 0\n4 0 0\n2 3 0\n";

  @ParameterizedTest
  @CsvSource({
    "2 0; 2 1; 1 1; 1 2; 0 2; 0 0, 3",
    "0 0; 1 0; 2 0; 2 2; 0 2, 4",
    "0 0; 1 0; 2 0; 3 0; 0 2, 3",
    "0 0; 1 0; 2 0; 2 1; 2 2; 1 2; 0 2; 0 1, 4",
    "0 0; 5 0; 5 3; 4 3; 4 1; 3 1; 3 3; 2 3; 2 1; 1 1; 1 3; 0 3, 11",
    "0 0; 5 0; 5 5; 2 5; 2 3; 3 3; 3 4; 4 4; 4 1; 1 1; 1 5; 0 5, 16"
  })
  void fromAnyCornerInEitherDirectionAndInAnyPlane(String outline, double area) {
    Random random = new Random(1);
    List<Vec> corners = corners(outline);
    for (int trial = 0; trial < 4 * corners.size(); trial++) {
      Collections.rotate(corners, 1);
      if (trial % corners.size() == 0) {
        Collections.reverse(corners);
      }
      Mesh mesh = read(obj(trial < 2 * corners.size() ? corners : tilted(corners, random), "%.6f"));

      assertCovers(mesh, corners.size(), area, 1e-4);
      assertThat(Arrays.stream(mesh.volumes(2))).as("no sliver").allMatch(each -> each > 0.1);
    }
  }

  @Test
  void starsOfRandomShape() {
    Random random = new Random(2);
    for (int size = 4; size < 80; size++) {
      List<Vec> corners = star(size, random);
      double area = 0;
      for (int i = 0; i < size; i++) {
        area += corners.get(i).cross(corners.get((i + 1) % size)).z() / 2;
      }
      assertCovers(read(obj(tilted(corners, random), "%.17g")), size, area, 1e-12);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "OFF\n4 1 0\n" + DART + "4 0 1 2 3\n",
        "ply\nformat ascii 1.0\nelement face 1\nproperty list uchar int vertex_indices\n"
            + "element vertex 4\nproperty float x\nproperty float y\nproperty float z\n"
            + "end_header\n4 0 1 2 3\n"
            + DART,
        "$MeshFormat\n2.2 0 8\n$EndMeshFormat\n$Nodes\n4\n1 0 0 0\n2 2 1 0\n3 4 0 0\n4 2 3 0\n"
            + "$EndNodes\n$Elements\n1\n1 3 0 1 2 3 4\n$EndElements\n",
        "v 0 0 0\nv 2 1 0\nv 4 0 0\nv 2 3 0\nf 1 1 2 3 3 4 1\n"
      })
  void inEveryFormat(String file) {
    assertCovers(read(file), 4, 4, 1e-12);
  }

  @Test
  void aHoleBehindABridgeStaysOpen() {
    String points = obj(corners("0 0; 3 0; 3 3; 0 3; 1 1; 1 2; 2 2; 2 1"), "%.0f");
    MeshSummary ring = read(points.replaceFirst("f .*", "f 1 2 3 4 1 5 6 7 8 5")).summary();

    assertThat(ring.measure()).isCloseTo(8, within(1e-12));
    assertThat(ring.euler()).isZero();
  }

  @Test
  void aFanThatCoversIsKeptAndCellsStayInTheFilesOrder() {
    assertThat(read(obj(corners("0 0; 1 0; 1 1e-7; 0 1e-7"), "%.9f")).simplices(2))
        .containsExactly(0, 1, 2, 0, 2, 3);
    String dart = obj(corners("0 0; 2 1; 4 0; 2 3"), "%.0f");
    int[] cells = read(dart + "v 2 0 0\nf 1 5 2\n").simplices(2);
    assertThat(Arrays.copyOfRange(cells, 6, 9)).containsExactly(0, 1, 4);
  }

  @ParameterizedTest
  @CsvSource({
    "0 0; 1 0; 0 1; 1 1, mesh:5: sides 2 and 4 of this polygon",
    "0 0; 4 0; 0 1; 1 1, mesh:5: sides 2 and 4 of this polygon",
    "0 0; 2 0; 0 2; -2 0; 0 -2; 3 -1; 1 3, mesh:8: sides ",
    "0 0; 1 0; 2 0; 3 0, mesh:5: this polygon has no area",
    "0 0; 1 0; 1 1; 1 1, mesh:5: this polygon has no area"
  })
  void whatNoTrianglesCoverIsRefused(String outline, String message) {
    assertThatThrownBy(() -> read(obj(corners(outline), "%.0f")))
        .isInstanceOf(FileFormatException.class)
        .hasMessageStartingWith(message);
  }

  @Test
  void aConcavePolygonHasALimit() {
    String zigzag =
        IntStream.range(0, 20_000)
            .mapToObj(i -> "v " + i + " " + (1 + i % 2) + " 0\n")
            .collect(joining());

    assertThatThrownBy(() -> read(zigzag + "v 0 -99999 0\n" + face(20_001)))
        .hasMessageContaining("may have 20,000 corners, not 20,001");
  }

  private static void assertCovers(Mesh mesh, int corners, double area, double tolerance) {
    MeshSummary summary = mesh.summary();
    assertThat(summary.counts()).containsExactly(corners, 2 * corners - 3, corners - 2);
    assertThat(summary.measure()).isCloseTo(area, within(tolerance));
    assertThat(summary.flipped()).hasValue(0);
    // The boundary runs from vertex 0 to vertex 1, so the cell on that edge winds that way.
    int[] cells = mesh.simplices(2);
    int onFirstSide =
        IntStream.range(0, corners - 2)
            .filter(c -> cells[3 * c + 1] == 1)
            .findFirst()
            .orElseThrow();
    assertThat(mesh.sign(onFirstSide)).isOne();
  }

  private static List<Vec> star(int size, Random random) {
    List<Vec> corners = new ArrayList<>();
    for (int i = 0; i < size; i++) {
      double angle = 2 * Math.PI * i / size;
      corners.add(new Vec(Math.cos(angle), Math.sin(angle), 0).times(0.05 + random.nextDouble()));
    }
    return corners;
  }

  private static List<Vec> tilted(List<Vec> corners, Random random) {
    Vec shift = new Vec(random.nextGaussian(), random.nextGaussian(), random.nextGaussian());
    Vec east = new Vec(random.nextGaussian(), random.nextGaussian(), random.nextGaussian()).unit();
    Vec north = east.cross(shift).unit();
    return corners.stream()
        .map(p -> shift.plus(east.times(p.x())).plus(north.times(p.y())))
        .toList();
  }

  private static List<Vec> corners(String outline) {
    return new ArrayList<>(
        Stream.of(outline.split("; "))
            .map(pair -> pair.split(" "))
            .map(xy -> new Vec(Double.parseDouble(xy[0]), Double.parseDouble(xy[1]), 0))
            .toList());
  }

  private static String obj(List<Vec> corners, String number) {
    String vertex = "v" + (" " + number).repeat(3) + "\n";
    return corners.stream()
            .map(p -> String.format(Locale.ROOT, vertex, p.x(), p.y(), p.z()))
            .collect(joining())
        + face(corners.size());
  }

  private static String face(int corners) {
    return IntStream.rangeClosed(1, corners).mapToObj(i -> " " + i).collect(joining("", "f", "\n"));
  }

  private static Mesh read(String text) {
    return requireNonNull(
        MeshFiles.read(new ByteArrayInputStream(text.getBytes(UTF_8)), "mesh").block());
  }
}
