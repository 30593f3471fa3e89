package io.kernelflux.stabilizer;

import io.kernelflux.ByteProgress;
import io.kernelflux.FileFormatException;
import io.kernelflux.internal.io.FileIo;
import io.kernelflux.stabilizer.internal.text.PauliReader;
import io.kernelflux.stabilizer.internal.text.PauliWriter;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Reads and writes tableaux as text.
 *
 * <p>Reading accepts the spellings of QuantumClifford.jl and Stim, dense ({@code -iX_Z}, {@code +
 * XIZ}) and sparse ({@code X0*Z2}), one row a line or separated as in a list. {@code #} starts a
 * comment. Gzip and byte-order marks are recognized. Writing gives one dense row a line, as Stim
 * prints them.
 *
 * <p>Nothing runs until subscription; each subscription runs once, on {@link
 * Schedulers#boundedElastic()}.
 *
 * <p><strong>Cancellation:</strong> stops at the next buffer, and interrupts a blocked thread.
 *
 * <p><strong>Errors:</strong> signalled, not thrown: {@link FileFormatException} if the text is not
 * a tableau or is too large; {@link UncheckedIOException} if a file or stream fails. Both messages
 * are fit to show to a user.
 */
public final class PauliText {
  private PauliText() {}

  /** Reads a file. At its peak this takes about twice the memory of the result. */
  public static Mono<Tableau> read(Path file) {
    return read(file, ByteProgress.NONE);
  }

  /** Reads a file and reports how far it has come. */
  public static Mono<Tableau> read(Path file, ByteProgress progress) {
    String name = file.toString();
    return FileIo.read(file, progress, in -> new Tableau(PauliReader.read(in, name)));
  }

  /**
   * Reads a stream to its end, and leaves it open.
   *
   * @param name what error messages call the stream
   */
  public static Mono<Tableau> read(InputStream in, String name) {
    return FileIo.read(in, name, text -> new Tableau(PauliReader.read(text, name)));
  }

  /** Writes to a stream, flushes it and leaves it open. */
  public static Mono<Void> write(Tableau tableau, OutputStream out) {
    return write(tableau, out, ByteProgress.NONE);
  }

  /** Writes to a stream and reports how far it has come. */
  public static Mono<Void> write(Tableau tableau, OutputStream out, ByteProgress progress) {
    return FileIo.write(out, progress, printerOf(tableau));
  }

  /**
   * Writes a file, with gzip if its name ends in {@code .gz}.
   *
   * <p>The file is replaced only when the new text is whole, so an error or a cancel leaves it as
   * it was. It keeps its permissions, and symbolic links are followed. A target that cannot be
   * replaced, such as a FIFO or {@code /dev/stdout}, is written in place.
   */
  public static Mono<Void> write(Tableau tableau, Path file) {
    return write(tableau, file, ByteProgress.NONE);
  }

  /** Writes a file and reports how far it has come. */
  public static Mono<Void> write(Tableau tableau, Path file, ByteProgress progress) {
    return FileIo.write(file, progress, printerOf(tableau));
  }

  private static FileIo.Printer printerOf(Tableau tableau) {
    return (out, meter) -> PauliWriter.write(tableau.packed(), out, meter);
  }
}
