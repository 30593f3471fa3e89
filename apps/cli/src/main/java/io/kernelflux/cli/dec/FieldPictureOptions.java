package io.kernelflux.cli.dec;

import io.kernelflux.dec.Dual;
import io.kernelflux.dec.Field;
import io.kernelflux.dec.FieldPicture;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** How a {@code dec} command draws fields. */
final class FieldPictureOptions {
  @Option(
      names = "--size",
      paramLabel = "WxH",
      description = "A picture's size in pixels. Default: 800x600.")
  private @Nullable Pair size;

  @Option(
      names = "--view",
      paramLabel = "AZ,EL",
      description = "Where pictures look from: degrees around z, and above the plane z = 0.")
  private @Nullable Pair view;

  @Option(
      names = "--range",
      paramLabel = "LOW,HIGH",
      description = "The ends of the colour scale. Default: each picture's own.")
  private @Nullable Pair range;

  record Pair(double first, double second) {
    static Pair parse(String text) {
      String[] parts = text.split("[,xX]", 2);
      try {
        return new Pair(
            Double.parseDouble(parts[0]), Double.parseDouble(parts.length == 2 ? parts[1] : ""));
      } catch (NumberFormatException notNumbers) {
        throw new TypeConversionException("'" + text + "' is not two numbers");
      }
    }
  }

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
}
