package io.kernelflux.cli.dec;

import io.kernelflux.dec.Dual;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.FieldPicture;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** How a {@code dec} command draws fields. */
final class FieldPictureOptions {
  @Option(
      names = "--size",
      paramLabel = "WxH",
      converter = PairParser.class,
      description = "A picture's size in pixels. Default: 800x600.")
  private @Nullable Pair size;

  @Option(
      names = "--view",
      paramLabel = "AZ,EL",
      converter = PairParser.class,
      description = "Where pictures look from: degrees around z, and above the plane z = 0.")
  private @Nullable Pair view;

  @Option(
      names = "--range",
      paramLabel = "LOW,HIGH",
      converter = PairParser.class,
      description = "The ends of the colour scale. Default: each picture's own.")
  private @Nullable Pair range;

  private record Pair(double first, double second) {}

  FieldPicture pictureOf(Field field, Dual dual) {
    FieldPicture picture = FieldPicture.of(field).withDual(dual);
    if (size != null) {
      picture = picture.withSize((int) size.first(), (int) size.second());
    }
    if (view != null) {
      picture = picture.withView(view.first(), view.second());
    }
    return range == null ? picture : picture.withRange(range.first(), range.second());
  }

  static final class PairParser implements ITypeConverter<Pair> {
    @Override
    public Pair convert(String text) {
      try {
        double[] numbers =
            Pattern.compile("[,xX]").splitAsStream(text).mapToDouble(Double::parseDouble).toArray();
        if (numbers.length == 2) {
          return new Pair(numbers[0], numbers[1]);
        }
      } catch (NumberFormatException notNumbers) {
        throw notAPair(text);
      }
      throw notAPair(text);
    }

    private static TypeConversionException notAPair(String text) {
      return new TypeConversionException("'" + text + "' is not two numbers");
    }
  }
}
