package io.kernelflux.stabilizer;

import io.kernelflux.ByteProgress;
import io.kernelflux.files.FileIo;
import io.kernelflux.files.internal.picture.Canvas;
import io.kernelflux.stabilizer.internal.picture.TableauDrawing;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.IntStream;
import reactor.core.publisher.Mono;

/**
 * An immutable picture, to be saved as PNG. It is drawn on the caller's thread, and needs no
 * display and no system fonts.
 *
 * <pre>{@code
 * Mono<Void> saved = Picture.of(tableau).write(Path.of("tableau.png"));
 * }</pre>
 */
public final class Picture {
  private final Canvas canvas;

  /** Takes over the canvas, on which nothing may draw afterwards. */
  Picture(Canvas canvas) {
    this.canvas = canvas;
  }

  /**
   * Draws a tableau's letters as a coloured grid, with its signs beside them.
   *
   * <p>The grid is at most 1,024 pixels on a side. Beyond that many rows or qubits, a pixel has the
   * mean colour of the letters that it stands for, and is white only if all are the identity.
   */
  public static Picture of(Tableau tableau) {
    return new Picture(TableauDrawing.draw(tableau.packed()));
  }

  /**
   * Plots the entropy across each cut of a line of qubits.
   *
   * @param bits at index k, the entropy of the first k qubits
   * @throws IllegalArgumentException if the array is empty
   */
  public static Picture ofEntropies(int[] bits) {
    double[] cuts = IntStream.range(0, bits.length).asDoubleStream().toArray();
    return LinePlot.titled("Entropy across cuts")
        .withAxes("qubits left of the cut", "entropy (bits)")
        .withSeries("", cuts, Arrays.stream(bits).asDoubleStream().toArray())
        .draw();
  }

  /**
   * Writes a PNG file, once for each subscription.
   *
   * <p><strong>Cancellation:</strong> the file is replaced only when the new one is whole.
   *
   * <p><strong>Errors:</strong> {@link UncheckedIOException}, with a message fit to show to a user.
   */
  public Mono<Void> write(Path file) {
    return FileIo.write(file, ByteProgress.NONE, (png, meter) -> png.write(canvas.toPng()));
  }

  /** Writes a PNG to a stream, flushes it and leaves it open. */
  public Mono<Void> write(OutputStream out) {
    return FileIo.write(out, ByteProgress.NONE, (png, meter) -> png.write(canvas.toPng()));
  }
}
