package io.kernelflux.cli.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.kernelflux.ByteProgress;
import io.kernelflux.files.FileIo;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Objects;
import java.util.function.Function;
import reactor.core.publisher.Mono;

/**
 * Where a result goes: standard output, or a file that is replaced only when it is whole.
 *
 * <p>A reader that closes its pipe, as {@code head} does, ends that one write and not the command,
 * so the other outputs and the exit status are what they would have been.
 */
public final class Destination {
  private final Path file;
  private final Streams streams;

  private Destination(Path file, Streams streams) {
    this.file = file;
    this.streams = streams;
  }

  /** Refuses a mistyped path now, rather than after the work. */
  public static Destination checked(Path file, Streams streams) {
    Destination destination = new Destination(file, streams);
    if (!destination.isStandardOutput()) {
      destination.requireWritable();
    }
    return destination;
  }

  public Path file() {
    return file;
  }

  public void write(String report) {
    write((out, meter) -> out.write(report.getBytes(UTF_8)));
  }

  public void write(FileIo.Printer printer) {
    write(
        out -> FileIo.write(out, ByteProgress.NONE, printer),
        path -> FileIo.write(path, ByteProgress.NONE, printer));
  }

  public void write(
      Function<OutputStream, Mono<Void>> toStream, Function<Path, Mono<Void>> toFile) {
    (isStandardOutput() ? toStream.apply(streams.out()) : toFile.apply(file))
        .onErrorComplete(Destination::isClosedPipe)
        .block();
  }

  public boolean isStandardOutput() {
    return file.equals(Streams.DASH);
  }

  private void requireWritable() {
    Path folder = file.toAbsolutePath().getParent();
    if (folder == null || Files.isDirectory(file)) {
      throw new IllegalArgumentException(cannotWrite("it is a folder, not a file"));
    }
    if (!Files.isDirectory(folder)) {
      throw new IllegalArgumentException(cannotWrite("there is no folder " + folder));
    }
    if (!Files.isWritable(Files.exists(file) ? file : folder)) {
      throw new IllegalArgumentException(cannotWrite("permission denied"));
    }
  }

  /** Java gives only the system's words, in the user's language, so break a pipe to learn them. */
  private static boolean isClosedPipe(Throwable failure) {
    try {
      Pipe pipe = Pipe.open();
      pipe.source().close();
      try (Pipe.SinkChannel sink = pipe.sink()) {
        sink.write(ByteBuffer.allocate(1));
      }
      return false;
    } catch (IOException closedPipe) {
      return failure.getCause() instanceof IOException cause
          && Objects.equals(cause.getMessage(), closedPipe.getMessage());
    }
  }

  private String cannotWrite(String reason) {
    return "Cannot write %s: %s.".formatted(file, reason);
  }
}
