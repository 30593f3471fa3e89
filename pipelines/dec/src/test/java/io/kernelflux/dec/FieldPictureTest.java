package io.kernelflux.dec;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

/** At 336 by 240 pixels, a square mesh lies from 20 to 220 both ways. */
class FieldPictureTest {
  private static final Mesh SQUARE = Mesh.grid(4, 4);

  @Test
  void showsAFlatMeshWithXToTheRightAndYUp() throws IOException {
    BufferedImage image = draw(FieldPicture.of(Field.atVertices(SQUARE, (x, y, z) -> x + y - 1)));

    Color low = at(image, 40, 200);
    Color high = at(image, 200, 40);
    assertThat(low.getBlue()).isGreaterThan(2 * low.getRed());
    assertThat(high.getRed()).isGreaterThan(2 * high.getBlue());
    assertThat(at(image, 10, 10)).isEqualTo(Color.WHITE);
  }

  @Test
  void leavesNoCracksBetweenTriangles() throws IOException {
    BufferedImage image = draw(FieldPicture.of(Field.constant(SQUARE, FieldType.DUAL0, 1)));

    assertThat(Arrays.stream(image.getRGB(20, 20, 200, 200, null, 0, 200)).distinct()).hasSize(1);
  }

  @Test
  void hidesTheFarSideOfSurfacesAndSolids() throws IOException {
    for (Mesh mesh : List.of(Mesh.icosphere(2), Mesh.box(2, 2, 2))) {
      FieldPicture picture = FieldPicture.of(Field.atVertices(mesh, (x, y, z) -> x - 0.5));
      Color front = at(draw(picture.withRange(-0.5, 0.5).withView(0, 0)), 120, 120);
      Color back = at(draw(picture.withRange(-0.5, 0.5).withView(180, 0)), 120, 120);

      assertThat(front.getRed()).isGreaterThan(2 * front.getBlue());
      assertThat(back.getBlue()).isGreaterThan(2 * back.getRed());
    }
  }

  @Test
  void drawsAStraightLineAsAGraph() throws IOException {
    BufferedImage image = draw(FieldPicture.of(Field.atVertices(Mesh.line(5, 1), (x, y, z) -> x)));

    assertThat(at(image, 60, 180)).isNotEqualTo(Color.WHITE);
    assertThat(at(image, 60, 120)).isEqualTo(Color.WHITE);
  }

  @Test
  void drawsEveryTypeAndAnyValue() throws IOException {
    for (Mesh mesh : List.of(Mesh.line(2, 1), Mesh.icosphere(0), Mesh.box(1, 1, 1))) {
      for (FieldType type : FieldType.values()) {
        if (type.isVector() || type.degree() <= mesh.dimension()) {
          ByteArrayOutputStream png = new ByteArrayOutputStream();
          FieldPicture.of(Field.constant(mesh, type, 1)).withSize(200, 200).write(png).block();
          assertThat(png.size()).isPositive();
        }
      }
    }
    for (double value : new double[] {0, -1e-300, Double.MAX_VALUE, Double.NaN}) {
      Field field = Field.atVertices(SQUARE, (x, y, z) -> value * (2 * x - 1));
      assertThat(at(draw(FieldPicture.of(field)), 40, 40)).isNotEqualTo(Color.WHITE);
    }
  }

  @Test
  void refusesBadOptions() {
    FieldPicture picture = FieldPicture.of(Field.constant(SQUARE, FieldType.PRIMAL0, 0));

    assertThatIllegalArgumentException().isThrownBy(() -> picture.withSize(100_000, 600));
    assertThatIllegalArgumentException().isThrownBy(() -> picture.withRange(1, 1));
    assertThatIllegalArgumentException().isThrownBy(() -> picture.withView(Double.NaN, 0));
  }

  private static Color at(BufferedImage image, int x, int y) {
    return new Color(image.getRGB(x, y));
  }

  private static BufferedImage draw(FieldPicture picture) throws IOException {
    ByteArrayOutputStream png = new ByteArrayOutputStream();
    picture.withSize(336, 240).write(png).block();
    return ImageIO.read(new ByteArrayInputStream(png.toByteArray()));
  }
}
