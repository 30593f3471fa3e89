package io.kernelflux.dec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.catchThrowableOfType;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class MeshTest {
  private static final double[] RECTANGLE = {0, 0, 0, 4, 0, 0, 0, 3, 0, 4, 3, 0};

  @Test
  void numbersAndMeasuresARectangleCutInTwo() {
    Mesh mesh = Mesh.of(2, RECTANGLE, new int[] {0, 1, 2, 1, 3, 2});

    assertThat(mesh.simplices(1)).containsExactly(0, 1, 0, 2, 1, 2, 1, 3, 2, 3);
    assertThat(mesh.simplices(2)).containsExactly(0, 1, 2, 1, 2, 3);
    assertThat(new int[] {mesh.sign(0), mesh.sign(1)}).containsExactly(1, -1);
    assertThat(mesh.volumes(1)).containsExactly(4, 3, 5, 3, 4);
    assertThat(mesh.dualVolumes(0, Dual.BARYCENTRIC)).containsExactly(2, 4, 4, 2);
    assertThat(mesh.dualVolumes(1, Dual.BARYCENTRIC))
        .containsExactly(
            new double[] {1.201850, 1.424001, 5.0 / 3, 1.424001, 1.201850}, within(1e-6));
    assertThat(mesh.boundary(1)).containsExactly(0, 1, 3, 4);
    assertThat(mesh.boundary(2)).isEmpty();
  }

  @Test
  void dropsUnusedVerticesAndFollowsTheFirstCellOfEachComponent() {
    double[] points = {9, 9, 9, 0, 0, 0, 1, 0, 0, 2, 0, 0, 5, 0, 0, 6, 0, 0};
    Mesh mesh = Mesh.of(1, points, new int[] {2, 1, 2, 3, 4, 5});

    assertThat(mesh.points()).containsExactly(Arrays.copyOfRange(points, 3, 18));
    assertThat(IntStream.range(0, 3).map(mesh::sign)).containsExactly(-1, -1, 1);
    assertThat(mesh.summary())
        .isEqualTo(new MeshSummary(List.of(5, 3), 4, 2, OptionalInt.of(1), 3));
  }

  @Test
  void sharesNoArrayWithItsCaller() {
    double[] points = RECTANGLE.clone();
    int[] cells = {2, 1, 0};
    Mesh mesh = Mesh.of(2, points, cells);
    points[0] = 7;
    mesh.points()[0] = 7;
    mesh.volumes(2)[0] = 7;

    assertThat(cells).containsExactly(2, 1, 0);
    assertThat(mesh.points()[0]).isZero();
    assertThat(mesh.volumes(2)).containsExactly(6);
  }

  @Test
  void generatesShapesThatNeedNoFlips() {
    assertShape(Mesh.line(5, 2), 1, 2, 2);
    assertShape(Mesh.grid(3, 2, 6, 5), 1, 10, 30);
    assertShape(Mesh.box(2, 3, 1, 1, 2, 3), 1, 44, 6);
    MeshSummary sphere = Mesh.icosphere(3).summary();
    assertThat(sphere.counts()).containsExactly(642, 1920, 1280);
    assertThat(sphere.flipped()).hasValue(0);
    assertThat(sphere.measure()).isCloseTo(12.50649, within(1e-5));
  }

  @Test
  void facesGridsUpAndSpheresOut() {
    assertThat(Mesh.grid(1, 1).complex().normals())
        .containsExactly(new double[] {0, 0, 1, 0, 0, 1}, within(0.0));
    Mesh sphere = Mesh.icosphere(2);
    assertThat(sphere.complex().normals())
        .containsExactly(sphere.centres(2, Dual.CIRCUMCENTRIC), within(0.02));
  }

  @Test
  void takesARoundedZeroDualLengthForZero() {
    Mesh mesh = Mesh.grid(7, 9, 0.3, 1e3 / 7);

    assertThat(Arrays.stream(mesh.dualVolumes(1, Dual.CIRCUMCENTRIC)).filter(v -> v == 0))
        .hasSize(7 * 9);
  }

  @Test
  void namesTheCellThatBreaksARule() {
    double[] points = {0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, -1, 0, 0.1, 0.9, 0};

    assertRefused(points, 1, "Triangle 1 has vertex 6, but there are 6", 0, 1, 2, 0, 1, 6);
    assertRefused(points, 0, "Triangle 0 (vertices 3, 3, 4) has a repeated", 3, 4, 3);
    assertRefused(points, 0, "Triangle 0 (vertices 1, 2, 5) has zero area", 1, 2, 5);
    assertRefused(points, 1, "is given twice: it repeats triangle 0", 0, 1, 2, 2, 1, 0);
    assertRefused(points, 2, "it repeats triangle 1", 0, 1, 2, 0, 1, 3, 0, 1, 3);
    assertRefused(
        points, 2, "edge on vertices 0, 1 lies in more than two", 0, 1, 2, 0, 1, 3, 0, 1, 4);
  }

  @Test
  void refusesAMoebiusStripButCountsIt() {
    double[] points = IntStream.range(0, 15).mapToDouble(i -> Math.sin(i * i)).toArray();
    int[] cells = IntStream.range(0, 15).map(i -> (i / 3 + i % 3) % 5).toArray();

    InvalidMeshException refusal =
        catchThrowableOfType(InvalidMeshException.class, () -> Mesh.of(2, points, cells));

    assertThat(refusal).hasMessageContaining("cannot be oriented");
    assertThat(refusal.summary().orElseThrow().counts()).containsExactly(5, 10, 5);
    assertThat(refusal.summary().orElseThrow().orientable()).isFalse();
  }

  @Test
  void refusesBadArgumentsBeforeAllocating() {
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Mesh.of(1, new double[] {0, 0, 0, 1, Double.NaN, 0}, new int[] {0, 1}))
        .withMessageContaining("vertex 1 has NaN");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> Mesh.box(Integer.MAX_VALUE, Integer.MAX_VALUE, Integer.MAX_VALUE))
        .withMessageContaining("150,000,000 cells");
    assertThatIllegalArgumentException().isThrownBy(() -> Mesh.icosphere(99));
    assertThatIllegalArgumentException().isThrownBy(() -> Mesh.grid(0, 1));
    assertThatIllegalArgumentException().isThrownBy(() -> Mesh.grid(1, 1).count(3));
  }

  private static void assertShape(Mesh mesh, int euler, int boundaryFacets, double measure) {
    MeshSummary summary = mesh.summary();
    assertThat(summary.euler()).isEqualTo(euler);
    assertThat(summary.boundaryFacets()).isEqualTo(boundaryFacets);
    assertThat(summary.flipped()).hasValue(0);
    assertThat(summary.measure()).isCloseTo(measure, within(1e-12));
    assertThat(mesh.sign(0)).isOne();
  }

  private static void assertRefused(double[] points, int cell, String message, int... cells) {
    InvalidMeshException refusal =
        catchThrowableOfType(InvalidMeshException.class, () -> Mesh.of(2, points, cells));
    assertThat(refusal).hasMessageContaining(message);
    assertThat(refusal.cell()).isEqualTo(cell);
  }
}
