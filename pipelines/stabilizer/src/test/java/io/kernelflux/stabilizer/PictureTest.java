package io.kernelflux.stabilizer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import java.awt.Point;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import reactor.test.StepVerifier;

class PictureTest {
  private static final int BLUE = 0x0072B2;
  private static final int VERMILION = 0xD55E00;
  private static final int GREEN = 0x009E73;

  /** The legend of a tableau, which has every colour, lies above this line. */
  private static final int GRID_TOP = 80;

  @Test
  void eachLetterHasItsColourAndItsPlace() throws IOException {
    BufferedImage image = decode(Picture.of(Tableau.parse("X_Y __Z")));

    Point x = gridPixels(image, VERMILION).get(0);
    assertThat(gridPixels(image, GREEN).get(0)).isEqualTo(new Point(x.x + 64, x.y));
    assertThat(gridPixels(image, BLUE).get(0)).isEqualTo(new Point(x.x + 64, x.y + 32));
  }

  @Test
  void everySignLooksDifferent() {
    assertThat(List.of("+X", "+iX", "-X", "-iX"))
        .map(row -> ByteBuffer.wrap(png(Picture.of(Tableau.parse(row)))))
        .doesNotHaveDuplicates();
  }

  @ParameterizedTest
  @CsvSource({"1, 1", "1, 1000000", "100000, 1", "1025, 1023", "3000, 2500"})
  void oneLetterShowsInATableauOfAnyShape(int rows, int qubits) throws IOException {
    long[] words = new long[2 * rows * ((qubits + 63) / 64)];
    Picture blank = Picture.of(Tableau.fromPacked(qubits, words, new int[rows]));
    words[words.length - 1] = 1L << (qubits - 1);
    Picture marked = Picture.of(Tableau.fromPacked(qubits, words, new int[rows]));
    BufferedImage image = decode(marked);

    assertThat(List.of(image.getWidth(), image.getHeight())).allMatch(side -> side < 1250);
    assertThat(png(marked)).isNotEqualTo(png(blank));
  }

  @Test
  void theEntropyPeaksAtItsCut() throws IOException {
    List<Point> line = pixels(decode(Picture.ofEntropies(new int[] {0, 3, 2, 1, 0})), BLUE);

    int first = line.stream().mapToInt(point -> point.x).min().orElseThrow();
    int last = line.stream().mapToInt(point -> point.x).max().orElseThrow();
    Point peak = line.stream().min(Comparator.comparingInt(point -> point.y)).orElseThrow();
    assertThat((peak.x - first) / (double) (last - first)).isBetween(0.24, 0.26);
  }

  @ParameterizedTest
  @CsvSource({
    "0, 0",
    "5, 5",
    "-1e300, 1e300",
    "1e-320, 2e-320",
    "1e15, 1000000000000001",
    "-.3, -.1"
  })
  void everySeriesShowsWhateverItsRange(double low, double high) throws IOException {
    double[] values = {low, high};
    BufferedImage image =
        decode(
            LinePlot.titled("A title that is far too long. ".repeat(9))
                .withSeries("bars", new double[] {0, 1}, values, new double[] {0, 0})
                .withSeries("", new double[] {2, 3}, values)
                .draw());

    assertThat(pixels(image, BLUE)).hasSizeGreaterThan(200);
    assertThat(pixels(image, VERMILION)).hasSizeGreaterThan(200);
  }

  @Test
  void aBadSeriesIsRefusedByName() {
    LinePlot plot = LinePlot.titled("");
    double[] two = {1, 2};

    assertThatIllegalArgumentException()
        .isThrownBy(() -> plot.withSeries("a", two, new double[] {1, Double.NaN}))
        .withMessageContaining("point 1 of \"a\" has NaN");
    assertThatIllegalArgumentException()
        .isThrownBy(() -> plot.withSeries("a", two, new double[3]))
        .withMessageContaining("\"a\" has 2 xs, 3 ys");
    assertThatIllegalStateException().isThrownBy(plot::draw);
  }

  @Test
  void aFileIsWrittenOnSubscription(@TempDir Path folder) {
    Path file = folder.resolve("bell.png");
    Picture picture = Picture.of(Tableau.parse("XX ZZ"));

    StepVerifier.FirstStep<Void> write = StepVerifier.create(picture.write(file));

    assertThat(file).doesNotExist();
    write.verifyComplete();
    assertThat(file).hasBinaryContent(png(picture));
  }

  private static List<Point> gridPixels(BufferedImage image, int rgb) {
    return pixels(image, rgb).stream().filter(point -> point.y > GRID_TOP).toList();
  }

  private static List<Point> pixels(BufferedImage image, int rgb) {
    int width = image.getWidth();
    int[] all = image.getRGB(0, 0, width, image.getHeight(), null, 0, width);
    return IntStream.range(0, all.length)
        .filter(i -> (all[i] & 0xFFFFFF) == rgb)
        .mapToObj(i -> new Point(i % width, i / width))
        .toList();
  }

  private static BufferedImage decode(Picture picture) throws IOException {
    return ImageIO.read(new ByteArrayInputStream(png(picture)));
  }

  private static byte[] png(Picture picture) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    picture.write(out).block();
    return out.toByteArray();
  }
}
