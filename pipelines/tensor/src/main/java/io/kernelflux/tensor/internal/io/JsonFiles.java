package io.kernelflux.tensor.internal.io;

import io.kernelflux.ByteProgress;
import io.kernelflux.files.FileIo;
import java.io.InputStream;
import java.nio.file.Path;
import reactor.core.publisher.Mono;

/** Cold reads of files and streams that hold one JSON value. */
public final class JsonFiles {
  private JsonFiles() {}

  public static <T> Mono<T> read(Path file, JsonInput.Reader<T> reader) {
    return FileIo.read(file, ByteProgress.NONE, parser(file.toString(), reader));
  }

  public static <T> Mono<T> read(InputStream in, String name, JsonInput.Reader<T> reader) {
    return FileIo.read(in, name, parser(name, reader));
  }

  private static <T> FileIo.Parser<T> parser(String name, JsonInput.Reader<T> reader) {
    return in -> JsonInput.read(in, name, reader);
  }
}
