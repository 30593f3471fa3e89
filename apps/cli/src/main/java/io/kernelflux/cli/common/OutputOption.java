package io.kernelflux.cli.common;

import java.nio.file.Path;
import picocli.CommandLine.Option;
import picocli.CommandLine.ScopeType;

/** {@code -o}, for every command that has a result. */
public final class OutputOption {
  @Option(
      names = {"-o", "--output"},
      paramLabel = "FILE",
      scope = ScopeType.INHERIT,
      description = "Writes the result to a file instead of standard output.")
  private Path file = Streams.DASH;

  public Path path() {
    return file;
  }

  public Destination destination(Streams streams) {
    return Destination.checked(file, streams);
  }
}
