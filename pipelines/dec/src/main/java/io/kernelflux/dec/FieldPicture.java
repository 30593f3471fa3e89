package io.kernelflux.dec;

import io.kernelflux.ByteProgress;
import io.kernelflux.dec.internal.mesh.Samples;
import io.kernelflux.dec.internal.picture.Camera;
import io.kernelflux.dec.internal.picture.ColourScale;
import io.kernelflux.dec.internal.picture.Figure;
import io.kernelflux.files.FileIo;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * How to draw a field as a PNG: its mesh in colour, beside a scale. It is immutable, and needs no
 * display and no system fonts.
 *
 * <pre>{@code
 * Mono<Void> saved = FieldPicture.of(u).withTitle("Heat").write(Path.of("heat.png"));
 * }</pre>
 *
 * <p>A form of the top degree is shown as its density. Vector fields, and the forms on edges and
 * faces, are shown as arrows over the colour of their length. A solid shows its surface, and a
 * straight line a graph. Values that are not finite are grey.
 */
public final class FieldPicture {
  private static final int MIN_SIDE = 200;
  private static final int MAX_SIDE = 4096;

  private final Field field;
  private final Dual dual;
  private final Figure figure;
  private final @Nullable Camera camera;
  private final @Nullable ColourScale scale;

  private FieldPicture(
      Field field, Dual dual, Figure figure, @Nullable Camera camera, @Nullable ColourScale scale) {
    this.field = field;
    this.dual = dual;
    this.figure = figure;
    this.camera = camera;
    this.scale = scale;
  }

  /** Starts with 800 by 600 pixels, no title, and a view and a range that suit the field. */
  public static FieldPicture of(Field field) {
    return new FieldPicture(field, Dual.BARYCENTRIC, new Figure(800, 600, ""), null, null);
  }

  /** Sets the size in pixels, from 200 to 4,096 a side. */
  public FieldPicture withSize(int width, int height) {
    if (Math.min(width, height) < MIN_SIDE || Math.max(width, height) > MAX_SIDE) {
      throw new IllegalArgumentException(
          "A picture has %d to %d pixels a side, not %d by %d."
              .formatted(MIN_SIDE, MAX_SIDE, width, height));
    }
    return new FieldPicture(field, dual, new Figure(width, height, figure.title()), camera, scale);
  }

  /** Sets the line above the picture. */
  public FieldPicture withTitle(String title) {
    Figure titled = new Figure(figure.width(), figure.height(), title);
    return new FieldPicture(field, dual, titled, camera, scale);
  }

  /**
   * Sets where the mesh is seen from, with z up.
   *
   * @param azimuth degrees around the z axis, from x towards y
   * @param elevation degrees above the plane z = 0
   */
  public FieldPicture withView(double azimuth, double elevation) {
    return new FieldPicture(field, dual, figure, Camera.from(azimuth, elevation), scale);
  }

  /** Fixes the ends of the colour scale, so that the frames of a series can be compared. */
  public FieldPicture withRange(double low, double high) {
    return new FieldPicture(field, dual, figure, camera, new ColourScale(low, high));
  }

  /** Says which dual a dual form was computed on; barycentric unless set. */
  public FieldPicture withDual(Dual newDual) {
    return new FieldPicture(field, newDual, figure, camera, scale);
  }

  /**
   * Draws the picture and writes it, once for each subscription, on {@link
   * Schedulers#boundedElastic()}.
   *
   * <p><strong>Cancellation:</strong> the file is replaced only when the new one is whole.
   *
   * <p><strong>Errors:</strong> {@link UncheckedIOException}, with a message fit to show to a user.
   */
  public Mono<Void> write(Path file) {
    return FileIo.write(file, ByteProgress.NONE, this::print);
  }

  /** Draws the picture to a stream, flushes it and leaves it open. */
  public Mono<Void> write(OutputStream out) {
    return FileIo.write(out, ByteProgress.NONE, this::print);
  }

  private void print(OutputStream out, ByteProgress meter) throws IOException {
    var complex = field.mesh().complex();
    Samples samples = Samples.of(complex, dual, field.type(), field.array());
    var canvas = figure.draw(complex, samples, camera, scale);
    meter.update(0, -1);
    out.write(canvas.toPng());
  }
}
