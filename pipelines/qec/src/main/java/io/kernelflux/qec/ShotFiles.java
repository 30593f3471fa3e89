package io.kernelflux.qec;

import io.kernelflux.ByteProgress;
import io.kernelflux.FileFormatException;
import io.kernelflux.files.FileIo;
import io.kernelflux.files.internal.MeteredInput;
import io.kernelflux.internal.io.FileErrors;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.concurrent.Callable;
import java.util.function.Function;
import java.util.stream.Stream;
import reactor.core.publisher.Flux;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/**
 * Reads and writes streams of shots, a batch at a time, so that a file may be larger than memory.
 * Nothing happens before subscription, and blocking I/O runs on the bounded elastic scheduler.
 *
 * <p><strong>Errors:</strong> {@link FileFormatException}, with its line or its shot's number, for
 * a shot that is cut short or has the wrong width; {@link UncheckedIOException} if I/O fails.
 */
public final class ShotFiles {
  private ShotFiles() {}

  /**
   * Reads shots of {@code width} bits, in batches of at most {@code shotsPerBatch}, as they are
   * requested. Text may be gzipped. Since a packed shot may begin with any bytes, {@code b8} is
   * inflated only if its name ends in {@code .gz}.
   */
  public static Flux<Shots> read(Path file, ShotFormat format, int width, int shotsPerBatch) {
    // Unlike Files.newInputStream, a channel can be interrupted while it waits on a pipe.
    return read(
        () -> Channels.newInputStream(FileChannel.open(file)),
        file.toString(),
        format,
        width,
        shotsPerBatch);
  }

  /** Reads a stream likewise, and leaves it open. Errors call it {@code name}. */
  public static Flux<Shots> read(
      InputStream in, String name, ShotFormat format, int width, int shotsPerBatch) {
    return read(
        () -> new MeteredInput(in, -1, ByteProgress.NONE), name, format, width, shotsPerBatch);
  }

  /**
   * Replaces the file once the last batch is written, with gzip if its name ends in {@code .gz}.
   */
  public static Mono<Void> write(Flux<Shots> batches, Path file, ShotFormat format) {
    return write(batches, format, printer -> FileIo.write(file, ByteProgress.NONE, printer));
  }

  /** Flushes the stream and leaves it open. */
  public static Mono<Void> write(Flux<Shots> batches, OutputStream out, ShotFormat format) {
    return write(batches, format, printer -> FileIo.write(out, ByteProgress.NONE, printer));
  }

  private static Flux<Shots> read(
      Callable<InputStream> opening, String name, ShotFormat format, int width, int shotsPerBatch) {
    if (width < 0 || shotsPerBatch < 1) {
      throw new IllegalArgumentException(
          "There are no batches of %d shots of %d bits.".formatted(shotsPerBatch, width));
    }
    return Flux.<Shots, ShotReader>generate(
            () -> new ShotReader(opening.call(), name, format, width),
            (reader, sink) -> {
              reader.next(shotsPerBatch).ifPresentOrElse(sink::next, sink::complete);
              return reader;
            },
            ShotReader::close)
        .onErrorMap(IOException.class, failure -> FileErrors.cannot("read", name, failure))
        .subscribeOn(Schedulers.boundedElastic());
  }

  private static Mono<Void> write(
      Flux<Shots> batches, ShotFormat format, Function<FileIo.Printer, Mono<Void>> writing) {
    return Mono.deferContextual(
        context ->
            writing.apply(
                (out, meter) -> {
                  // Closing the stream cancels the batches.
                  try (Stream<Shots> stream = batches.contextWrite(context).toStream(1)) {
                    ShotWriter writer = new ShotWriter(out, format);
                    for (Iterator<Shots> each = stream.iterator(); each.hasNext(); ) {
                      writer.write(each.next());
                      meter.update(0, -1);
                    }
                  }
                }));
  }
}
