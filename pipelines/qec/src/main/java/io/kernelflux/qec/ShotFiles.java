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
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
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
  private static final long ZEROS = 0x3030303030303030L;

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
                    print(stream.iterator(), format, out, meter);
                  }
                }));
  }

  private static void print(
      Iterator<Shots> batches, ShotFormat format, OutputStream out, ByteProgress meter)
      throws IOException {
    ByteBuffer bytes = ByteBuffer.allocate(1 << 16).order(ByteOrder.LITTLE_ENDIAN);
    int width = -1;
    while (batches.hasNext()) {
      Shots batch = batches.next();
      if (width >= 0 && batch.width() != width) {
        throw new IllegalArgumentException(
            "Shots of %d bits cannot follow shots of %d.".formatted(batch.width(), width));
      }
      width = batch.width();
      int at = 0;
      for (int shot = 0; shot < batch.count(); shot++) {
        for (int left = width; left > 0; left -= 64) {
          put(batch.words()[at++], Math.min(left, 64), format, bytes);
          drainIfFull(bytes, out);
        }
        if (format == ShotFormat.TEXT) {
          drainIfFull(bytes.put((byte) '\n'), out);
        }
      }
      drain(bytes, out);
      meter.update(0, -1);
    }
  }

  /** Puts the whole word, and then steps back over what lies beyond its {@code bits}. */
  private static void put(long word, int bits, ShotFormat format, ByteBuffer bytes) {
    int start = bytes.position();
    if (format == ShotFormat.B8) {
      bytes.putLong(word).position(start + (bits + 7) / 8);
      return;
    }
    for (int shift = 0; shift < 64; shift += 8) {
      // Byte k keeps bit k of the eight, which the addition then carries to that byte's top.
      long kept = (word >>> shift & 0xFF) * 0x0101010101010101L & 0x8040201008040201L;
      bytes.putLong((((kept + 0x7F7F7F7F7F7F7F7FL) >>> 7) & 0x0101010101010101L) | ZEROS);
    }
    bytes.position(start + bits);
  }

  private static void drainIfFull(ByteBuffer bytes, OutputStream out) throws IOException {
    if (bytes.remaining() < 64) {
      drain(bytes, out);
    }
  }

  private static void drain(ByteBuffer bytes, OutputStream out) throws IOException {
    out.write(bytes.array(), bytes.arrayOffset(), bytes.position());
    bytes.clear();
  }
}
