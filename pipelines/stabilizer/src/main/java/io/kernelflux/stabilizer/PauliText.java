package io.kernelflux.stabilizer;

import io.kernelflux.internal.io.FileErrors;
import io.kernelflux.internal.io.WholeFile;
import io.kernelflux.stabilizer.internal.text.BlockingIo;
import io.kernelflux.stabilizer.internal.text.Gzip;
import io.kernelflux.stabilizer.internal.text.MeteredInput;
import io.kernelflux.stabilizer.internal.text.PauliReader;
import io.kernelflux.stabilizer.internal.text.PauliWriter;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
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
 * <p><strong>Errors:</strong> signalled, not thrown: {@link TableauFormatException} if the text is
 * not a tableau or is too large; {@link UncheckedIOException} if a file or stream fails. Both
 * messages are fit to show to a user.
 */
public final class PauliText {
  private static final long UNKNOWN = -1;
  private static final Progress UNWATCHED = (bytes, totalBytes) -> {};

  /** Follows a read or a write. It is called on the working thread after each buffer. */
  @FunctionalInterface
  public interface Progress {
    /**
     * Reports the bytes of file read, or of text written, so far.
     *
     * @param totalBytes what {@code bytes} will reach, or -1 if that is unknown, as for a pipe
     */
    void update(long bytes, long totalBytes);
  }

  private PauliText() {}

  /** Reads a file. At its peak this takes about twice the memory of the result. */
  public static Mono<Tableau> read(Path file) {
    return read(file, UNWATCHED);
  }

  /** Reads a file and reports how far it has come. */
  public static Mono<Tableau> read(Path file, Progress progress) {
    String name = file.toString();
    return BlockingIo.call(
        "read",
        name,
        progress,
        meter -> {
          long size = sizeOf(file);
          // Unlike Files.newInputStream, a channel can be interrupted while it waits on a pipe.
          try (InputStream in = Channels.newInputStream(FileChannel.open(file))) {
            return new Tableau(PauliReader.read(new MeteredInput(in, size, meter), name));
          }
        });
  }

  /**
   * Reads a stream to its end, and leaves it open.
   *
   * @param name what error messages call the stream
   */
  public static Mono<Tableau> read(InputStream in, String name) {
    return BlockingIo.call(
        "read",
        name,
        UNWATCHED,
        meter -> new Tableau(PauliReader.read(new MeteredInput(in, UNKNOWN, meter), name)));
  }

  /** Writes to a stream, flushes it and leaves it open. */
  public static Mono<Void> write(Tableau tableau, OutputStream out) {
    return write(tableau, out, UNWATCHED);
  }

  /** Writes to a stream and reports how far it has come. */
  public static Mono<Void> write(Tableau tableau, OutputStream out, Progress progress) {
    return BlockingIo.run(
        "write", "the output", progress, meter -> PauliWriter.write(tableau.packed(), out, meter));
  }

  /**
   * Writes a file, with gzip if its name ends in {@code .gz}.
   *
   * <p>The file is replaced only when the new text is whole, so an error or a cancel leaves it as
   * it was. It keeps its permissions, and symbolic links are followed. A target that cannot be
   * replaced, such as a FIFO or {@code /dev/stdout}, is written in place.
   */
  public static Mono<Void> write(Tableau tableau, Path file) {
    return write(tableau, file, UNWATCHED);
  }

  /** Writes a file and reports how far it has come. */
  public static Mono<Void> write(Tableau tableau, Path file, Progress progress) {
    return BlockingIo.run(
        "write",
        file.toString(),
        progress,
        meter ->
            WholeFile.write(
                file,
                out -> {
                  try (OutputStream text = Gzip.isWantedFor(file) ? Gzip.compress(out) : out) {
                    PauliWriter.write(tableau.packed(), text, meter);
                  }
                }));
  }

  private static long sizeOf(Path file) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
    if (attributes.isDirectory()) {
      throw new IOException(FileErrors.IS_A_FOLDER);
    }
    return attributes.isRegularFile() ? attributes.size() : UNKNOWN;
  }
}
