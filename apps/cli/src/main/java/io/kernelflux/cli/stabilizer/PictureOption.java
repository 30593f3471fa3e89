package io.kernelflux.cli.stabilizer;

import io.kernelflux.cli.common.Destination;
import io.kernelflux.cli.common.Streams;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** {@code --picture}, for every command whose result can be drawn. */
final class PictureOption {
  @Option(names = "--picture", paramLabel = "FILE", description = "Also draws the result, as PNG.")
  private @Nullable Path file;

  Optional<Destination> destination(Streams streams) {
    return Optional.ofNullable(file).map(path -> Destination.checked(path, streams));
  }
}
