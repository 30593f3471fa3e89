package io.kernelflux.cli.common;

import io.kernelflux.ByteProgress;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.BiFunction;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;

/** Reads a command's input from a file, or from standard input. */
public final class Source {
  public static final String STANDARD_INPUT = "<stdin>";

  private Source() {}

  /** What errors call the input. */
  public static String nameOf(Path file) {
    return file.equals(Streams.DASH) ? STANDARD_INPUT : file.toString();
  }

  /** Reads standard input, or else the file under a progress bar. */
  public static <T> T read(
      Path file,
      Streams streams,
      BiFunction<InputStream, String, Mono<T>> fromStream,
      BiFunction<Path, ByteProgress, Mono<T>> fromFile) {
    try (Bar bar = new Bar("Reading", streams)) {
      return await(
          file.equals(Streams.DASH)
              ? fromStream.apply(streams.in(), STANDARD_INPUT)
              : fromFile.apply(file, bar::update));
    }
  }

  /** Works on what a file holds, and puts its name before a refusal that lacks it. */
  public static <T> T naming(Path file, Supplier<T> work) {
    try {
      return work.get();
    } catch (IllegalArgumentException refusal) {
      String reason = String.valueOf(refusal.getMessage());
      throw reason.contains(nameOf(file))
          ? refusal
          : new IllegalArgumentException(nameOf(file) + ": " + reason, refusal);
    }
  }

  public static <T> T await(Mono<T> input) {
    return Blocking.await(input.onErrorMap(UncheckedIOException.class, Source::badInput));
  }

  /** A failed read is bad input, whereas a failed write is a failed run. */
  public static IllegalArgumentException badInput(UncheckedIOException unreadable) {
    return new IllegalArgumentException(unreadable.getMessage(), unreadable);
  }
}
