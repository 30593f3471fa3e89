package io.kernelflux.files;

import io.kernelflux.ByteProgress;
import io.kernelflux.files.internal.MeteredInput;
import io.kernelflux.internal.io.FileErrors;
import io.kernelflux.internal.io.WholeFile;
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

/**
 * Reading and writing as every pipeline does it: cold, on the bounded elastic scheduler, stopped by
 * a cancel at the next buffer, through gzip, and with I/O failures put into words.
 */
public final class FileIo {
  private static final long UNKNOWN_SIZE = -1;

  /** Makes a value of an unbuffered stream, which is inflated already. */
  @FunctionalInterface
  public interface Parser<T> {
    T parse(InputStream in) throws IOException;
  }

  /** Writes a value. It reports to the meter now and then, which throws after a cancel. */
  @FunctionalInterface
  public interface Printer {
    void print(OutputStream out, ByteProgress meter) throws IOException;
  }

  private FileIo() {}

  public static <T> Mono<T> read(Path file, ByteProgress progress, Parser<T> parser) {
    String name = file.toString();
    return BlockingIo.call(
        "read",
        name,
        progress,
        meter -> {
          long size = sizeOf(file);
          // Unlike Files.newInputStream, a channel can be interrupted while it waits on a pipe.
          try (InputStream in = Channels.newInputStream(FileChannel.open(file))) {
            return Decoding.inflated(new MeteredInput(in, size, meter), name, parser);
          }
        });
  }

  /** Leaves the stream open. Errors call it {@code name}. */
  public static <T> Mono<T> read(InputStream in, String name, Parser<T> parser) {
    return BlockingIo.call(
        "read",
        name,
        ByteProgress.NONE,
        meter -> Decoding.inflated(new MeteredInput(in, UNKNOWN_SIZE, meter), name, parser));
  }

  /** Writes a {@link WholeFile}, with gzip if its name ends in {@code .gz}. */
  public static Mono<Void> write(Path file, ByteProgress progress, Printer printer) {
    return BlockingIo.call(
        "write",
        file.toString(),
        progress,
        meter -> {
          WholeFile.write(
              file,
              out -> {
                try (OutputStream content = Gzip.isWantedFor(file) ? Gzip.compress(out) : out) {
                  printer.print(content, meter);
                }
              });
          return null;
        });
  }

  /** Flushes the stream and leaves it open. */
  public static Mono<Void> write(OutputStream out, ByteProgress progress, Printer printer) {
    return BlockingIo.call(
        "write",
        "the output",
        progress,
        meter -> {
          printer.print(out, meter);
          out.flush();
          return null;
        });
  }

  /** The one name, without links, of the file that a write would replace. It need not exist. */
  public static Path realPath(Path target) throws IOException {
    return WholeFile.realPath(target);
  }

  /** Puts a failure into the words that this class uses: "Cannot read a.txt: no such file." */
  public static UncheckedIOException cannot(String verb, Path file, IOException cause) {
    return FileErrors.cannot(verb, file.toString(), cause);
  }

  private static long sizeOf(Path file) throws IOException {
    BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
    if (attributes.isDirectory()) {
      throw new IOException(FileErrors.IS_A_FOLDER);
    }
    return attributes.isRegularFile() ? attributes.size() : UNKNOWN_SIZE;
  }
}
