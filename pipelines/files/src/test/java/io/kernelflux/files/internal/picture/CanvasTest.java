package io.kernelflux.files.internal.picture;

import static org.assertj.core.api.Assertions.assertThat;

import io.kernelflux.files.internal.picture.Canvas.Anchor;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class CanvasTest {
  private static final int BLACK = 0;

  @Test
  void everyPixelReadsBack() throws IOException {
    Canvas canvas = new Canvas(7, 3);
    IntStream.range(0, 21).forEach(i -> canvas.set(i % 7, i / 7, 0x0B1725 * i));

    BufferedImage image = ImageIO.read(new ByteArrayInputStream(canvas.toPng()));
    assertThat(IntStream.of(image.getRGB(0, 0, 7, 3, null, 0, 7)).map(argb -> argb & 0xFFFFFF))
        .isEqualTo(pixels(canvas));
  }

  @Test
  void aLineCoversPixelsInProportionAndIsCutOffAtTheEdges() {
    Canvas canvas = new Canvas(1, 5);

    canvas.line(-1e4, 2.5, 1e4, 2.5, 2, BLACK);
    canvas.line(50, 50, 60, 60, 2, BLACK);

    assertThat(pixels(canvas)).containsExactly(0xFFFFFF, 0x808080, BLACK, 0x808080, 0xFFFFFF);
  }

  @Test
  void everyAsciiCharacterLooksDifferentFromTheOthersAndFromTheBox() {
    assertThat(IntStream.rangeClosed(' ', '~').mapToObj(c -> written(Character.toString(c))))
        .doesNotHaveDuplicates()
        .doesNotContain(written("\u4E2D"));
  }

  @Test
  void accentsAndGreekLettersAreDrawn() {
    assertThat(written("\u00E9")).isEqualTo(written("e\u0301")).isNotEqualTo(written("e"));
    assertThat(written("\u03C9")).isNotEqualTo(written("\u4E2D"));
  }

  private static List<Integer> written(String text) {
    Canvas canvas = new Canvas(60, 24);
    canvas.text(text, 30, 10, Anchor.MIDDLE, 12, BLACK);
    return pixels(canvas);
  }

  private static List<Integer> pixels(Canvas canvas) {
    return IntStream.range(0, canvas.width() * canvas.height())
        .mapToObj(i -> canvas.get(i % canvas.width(), i / canvas.width()))
        .toList();
  }
}
